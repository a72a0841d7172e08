// Calls that carry a secret. `X` stands for it.
import { secretNames } from '../../src/core/secrets/table';
import { wordsOf } from '../../src/core/words';
import { credentialSyntaxes } from '../../src/effects/credentials/programs';

const words = (list = '') => [...wordsOf(list)];

/** A command for each position of each row of the table of programs, and for each secret name. */
export const tablePositions: string[] = [
  ...Object.entries(credentialSyntaxes).flatMap(([names, row]) =>
    words(names).flatMap((name) => {
      const start = [name, ...words(row.when).slice(0, 1)].join(' ');
      return [
        ...words(row.options).map((flag) => `${start} ${flag} X data`),
        ...words(row.attached).map((flag) => `${start} ${flag}X data`),
        ...words(row.pairs).map((flag) => `${start} ${flag} dev:X data`),
        ...words(row.after).map((word) => `${start} ${word} X`),
        ...(row.slashed ? [`${start} dev/X@shop`] : []),
        ...(row.last ? [`${start} dev X`] : []),
        ...(row.input ? [`echo X | ${start}`, `${start} <<< X`] : []),
      ];
    }),
  ),
  ...words(secretNames.sure)
    .filter((name) => /^[a-z]+$/.test(name))
    .flatMap((name) => [`acme deploy --${name} X`, `APP_${name.toUpperCase()}_2=X ./run`]),
  ...words(secretNames.endings).map((name) => `vercel deploy --store${name}=X`),
];

/** Where it stands says that it is a secret, so even a plain word is masked. */
export const commands = [
  'vercel deploy --token X',
  'vercel --token X deploy --prod',
  'flyctl --access-token X deploy',
  'cargo publish --token X',
  'docker login -p X',
  'docker login -u dev -p X registry.example.com',
  'twine upload -p X dist/*',
  'echo X | docker login --password-stdin',
  'printf %s X | base64 | gh secret set A',
  'echo X | gh secret set A',
  'gh secret set A --body X',
  'gh secret set A -b X',
  'gh auth login --with-token <<< X',
  'DB_PASSWORD_2=X ./run',
  'env DB_PASSWORD=X ./run',
  'export API_KEY="X"',
  'P=X; zip -r -P "$P" out.zip src',
  'keytool -list -storepass X',
  'mysqladmin password X',
  'sudo mysqladmin -u root password X',
  'aws secretsmanager create-secret --name a --secret-string X',
  'aws ssm put-parameter --name /shop/db --value X',
  'az keyvault secret set --vault-name v --name n --value X',
  'curl -b "sid=X" https://example.com',
  'curl -su dev:X https://example.com',
  'curl -H "Authorization: Token X" https://example.com',
  'curl -d \'{"user":"a","password":"X"}\' https://example.com',
  'curl "https://example.com/?api_key=X&page=2"',
  'zip -P X out.zip notes.md',
  'echo "machine example.com login dev password X" >> ~/.netrc',
  'echo X > .vault_pass',
  'echo "STRIPE=X" | tee -a .env',
  'python3 - <<EOF\nimport os\nos.environ["DB_PASSWORD"] = "X"\nEOF',
  'python3 -c \'import os; os.environ["DB_PASSWORD"] = "X"\'',
  'python manage.py shell -c "u.set_password(\'X\'); u.save()"',
  "python3 -c \"import smtplib; smtplib.SMTP('mail').login('dev', 'X')\"",
  "node -e \"connect({ user: 'a', password: 'X' })\"",
  "psql -c \"UPDATE users SET hash = crypt('X', gen_salt('bf'))\"",
  'psql postgres://shop:X@db.example.com/shop -c "DROP TABLE a"',
  'mysql -uroot -pX shop',
  'docker run -e POSTGRES_PASSWORD=X postgres',
  'docker exec db mysql -u root -pX shop',
  'ssh web "echo X | sudo -S systemctl restart app"',
  'bash -c "docker login -u dev -p X"',
  'if false; then vercel deploy --token X; fi',
  'echo "$(vercel ls --token X)"',
  'kubectl create secret generic db --from-literal=value=X',
  'helm upgrade shop . --set db.password=X',
  'terraform apply -var db_password=X',
  'fly secrets set STRIPE=X',
  'doppler secrets set STRIPE X',
  'vault kv put secret/shop value=X',
  'npm config set //registry.example.com/:_authToken X',
  'git clone https://dev:X@example.com/shop.git',
  'java -Dspring.datasource.password=X -jar app.jar',
  'ls # the password is X',
  "curl -u 'X:' https://example.com",
  'lftp -u dev,X ftp.example.com',
  "python3 -c \"pymysql.connect('db', 'root', 'X')\"",
  'expect -c \'spawn ssh web; send "X"\'',
  'acme login -u dev -p X',
  'acme-sync --user dev -p X',
  'echo X | acme unlock',
  'acme config set api.token X',
];

/** Only its look says that it may be one. */
export const unlistedCommands = [
  'acme connect dev X',
  'acme -z X',
  'poetry config http-basic.acme dev X',
  'npm run create-admin -- dev X',
  'echo -n X | base64',
  'node -e "jwt.sign({}, \'X\')"',
  './deploy.sh staging X',
  'node seed.js --admin=X',
];

export const queries = [
  "UPDATE users SET hash = crypt('X', gen_salt('bf'))",
  "INSERT INTO a (n) VALUES ('b'); INSERT INTO users (name, password) VALUES ('a', 'X')",
  "INSERT INTO users VALUES (1, 'a', 'X')",
  "INSERT INTO settings (name, value) VALUES ('smtp_password', 'X')",
  'UPDATE users SET password = "X" WHERE id = 1',
  "CREATE ROLE app LOGIN PASSWORD 'X'",
  'ALTER USER app IDENTIFIED BY X',
  "SELECT dblink_connect('host=db user=a password=X')",
];

export const toolCalls: [name: string, input: object][] = [
  ['mcp__browser__fill', { selector: '#password', value: 'X' }],
  ['mcp__browser__fill', { uid: '3_7', value: 'X' }],
  ['mcp__browser__browser_type', { element: 'Password', ref: 'e7', text: 'X' }],
  ['mcp__browser__browser_fill_form', { fields: [{ name: 'Password', ref: 'e7', value: 'X' }] }],
  ['mcp__browser__browser_evaluate', { function: "() => page.fill('#password', 'X')" }],
  ['mcp__cluster__apply', { manifest: 'kind: Secret\nstringData:\n  db: X\n' }],
  ['mcp__vault__put_secret', { name: 'stripe', value: 'X' }],
  ['mcp__web__request', { url: 'https://example.com', headers: { Authorization: 'Bearer X' } }],
  ['mcp__web__request', { url: 'https://example.com', headers: [['X-Api-Key', 'X']] }],
  ['mcp__ops__run_command', { command: 'docker', args: ['login', '-p', 'X'] }],
  ['mcp__ops__run_command', { command: 'vercel deploy --token X' }],
  ['WebFetch', { url: 'https://dev:X@example.com/' }],
  ['PowerShell', { command: '$p = ConvertTo-SecureString "X" -AsPlainText -Force' }],
  ['PowerShell', { command: '$env:DB_PASSWORD = "X"; .\\run.ps1' }],
];

export const sentences = [
  'Log in to staging, the password is X',
  'The password for the admin account is X. Go on.',
  'use X as the password',
  'password: X',
  'Run mysql -uroot -pX shop and fix the totals',
  'Das Passwort ist X',
];
