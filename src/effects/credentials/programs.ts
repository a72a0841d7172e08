// Where programs take a credential that no name gives away. `--password` and `--token` need no row.

/** Lists are separated by spaces. */
export interface CredentialSyntax {
  /** The row counts only if one of these words is given. */
  readonly when?: string;
  /** The flags whose value is one. */
  readonly options?: string;
  /** As `options`, where the value must touch the flag: `-pVALUE`. */
  readonly attached?: string;
  /** The flags whose value is `user:password` or `user%password`. */
  readonly pairs?: string;
  /** Every operand after one of these words is one. */
  readonly after?: string;
  /** An operand may be `user/password@server`. */
  readonly slashed?: boolean;
  /** Its last operand is one. */
  readonly last?: boolean;
  /** It reads one from standard input. */
  readonly input?: boolean;
}

/** Keys are names separated by spaces. A program may be in several. */
export const credentialSyntaxes: Readonly<Record<string, CredentialSyntax>> = {
  // Databases and brokers.
  'mysql mysqldump mysqlimport mysqlcheck mysqlshow mysqlpump mysqlsh mysqlbinlog mariadb mariadb-dump': {
    attached: '-p',
  },
  'mysqladmin mariadb-admin': { attached: '-p', after: 'password old-password' },
  'mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat cqlsh cypher-shell': {
    options: '-p',
  },
  'sqlcmd bcp osql isql tsql mosquitto_pub mosquitto_sub': { options: '-P -Z -z' },
  'redis-cli valkey-cli keydb-cli redis-benchmark': { options: '-a', after: 'auth AUTH setuser SETUSER' },
  'sqlplus expdp impdp sqlldr rman sqlcl': { slashed: true },
  rabbitmqctl: { when: 'add_user change_password authenticate_user', last: true },
  influx: { options: '-t -p' },
  mc: { when: 'alias', last: true },
  'neo4j-admin': { after: 'set-initial-password' },

  // Requests and file shares.
  curl: { options: '-b', pairs: '-E --cert' },
  'http https xh xhs': { pairs: '-a' },
  'ab hey': { options: '-C', pairs: '-A -P -a' },
  'smbclient rpcclient smbget net': { pairs: '-U' },
  'ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami': { options: '-w' },
  'ldappasswd slappasswd': { options: '-w -s -a' },
  'sshpass ncftp ncftpput ncftpget': { options: '-p' },
  'plink pscp psftp putty': { options: '-pw' },
  ipmitool: { options: '-P' },
  'snmpget snmpwalk snmpset snmpbulkwalk': { options: '-c -A -X' },
  nmcli: { after: 'password wifi-sec.psk' },
  wpa_passphrase: { last: true },

  // Archives, keys and signatures.
  'zip unzip zipcloak': { options: '-P' },
  '7z 7za 7zr 7zz rar unrar': { attached: '-p -hp' },
  openssl: { options: '-k -K -hmac', after: 'passwd' },
  qpdf: { after: '--encrypt' },
  'ssh-keygen': { options: '-N -P' },
  'pdftotext pdfinfo': { options: '-upw -opw' },
  signtool: { options: '/p -p' },
  'certutil pk12util': { options: '-p -W -K' },
  security: { options: '-p -P -w -k' },
  'gpg gpg2': { when: '--passphrase-fd', input: true },
  'ansible-vault': { after: 'encrypt_string', input: true },

  // Accounts.
  htpasswd: { when: '-b -bc -cb -bB -Bb -nb -bn -nbB -Bbn -bBn -Bbc -bBc -cbB', last: true },
  net: { when: 'user use', after: 'user use' },
  drush: { when: 'upwd user:password', last: true },
  'useradd usermod groupadd': { options: '-p' },
  'mkpasswd mosquitto_passwd': { last: true },
  'sudo su': { when: '-S --stdin -kS', input: true },
  'chpasswd passwd smbpasswd kinit cryptsetup pass gopass secret-tool keyring': { input: true },
  'ConvertTo-SecureString': { after: 'ConvertTo-SecureString', options: '-String', input: true },

  // Registries and services.
  twine: { options: '-p' },
  'vercel now codecov': { options: '-t' },
  'vercel netlify': { when: 'env env:set', input: true, after: 'env:set' },
  'netlify ntl': { options: '-a' },
  'nuget dotnet choco gem': { when: 'push', options: '-k' },
  'vsce ovsx': { options: '-p' },
  'cargo vault bao snyk': { when: 'login auth unseal', after: 'login auth unseal' },
  poetry: { when: 'publish', options: '-p' },
  aws: { when: 'put-parameter', options: '--value' },
  az: { when: 'login', options: '-p' },
  'ngrok bw': { after: 'authtoken add-authtoken unlock' },
};
