import type { Handler, Table } from '../program';
import { derived, gap } from '../value';
import { service } from './cloud';
import { does, inputOf, printsSecret, runsAfterDashes } from './common';
import { printOrWrite } from './filters';

const entry = printsSecret('an entry of your secret store');
const deletes = does('remote-destroy', 'deletes %s from your secret store');

const encryptOrDecrypt: Handler = (run) => {
  const { options } = run;
  const decrypts = options.has('-d --decrypt') || /(?:decrypt|view)$/.test(run.program);
  const output = { ...derived(gap, inputOf(run)), ...(decrypts && { hidden: 'decoded' as const }) };
  const beside =
    run.program === 'gpg' && !decrypts && options.operands[0]
      ? { text: `${options.operands[0].text}.gpg` }
      : undefined;
  if (options.has('-i --in-place') && run.program.startsWith('sops'))
    for (const file of options.operands) run.touch('edit', file);
  else
    printOrWrite(
      run,
      decrypts ? { ...output, from: undefined, secret: 'decrypted content' } : output,
      options.value('-o --output') ?? beside,
    );
};

export const secretStorePrograms: Table = {
  'vault bao': service({
    'read unwrap': entry,
    kv: service({ get: entry }),
    token: service({ create: entry }),
    print: entry,
    write: 'remote-change',
  }),
  op: service({
    'read inject': entry,
    'item document': service({ get: entry }),
    run: runsAfterDashes,
    signin: 'configure',
  }),
  'doppler infisical chamber': service({
    'run exec': runsAfterDashes,
    'secrets export read env': {
      sub: { 'set upload': 'remote-change', delete: deletes },
      when: { '--only-names': 'remote-read' },
      does: entry,
    },
  }),
  'pass gopass': {
    sub: { 'ls list find': 'inspect', 'rm remove delete': deletes, 'insert edit generate init': 'configure' },
    does: entry,
  },
  'bw lpass': service({ 'get show export list unlock': entry }),
  security: {
    sub: {
      'find-generic-password find-internet-password': { when: { '-w -g': entry }, does: 'inspect' },
      'dump-keychain export': entry,
      'find-identity find-certificate list-keychains': 'inspect',
      'delete-keychain delete-generic-password delete-internet-password': deletes,
      'add-trusted-cert': does('persist', 'makes the system trust a certificate'),
    },
    does: 'configure',
  },
  'secret-tool keyring': { sub: { 'lookup search get': entry, 'clear del': deletes }, does: 'configure' },
  gpg: {
    values: '-o -r -u --output --recipient --keyserver --passphrase',
    when: {
      '--export-secret-keys --export-secret-key --export-secret-subkeys':
        printsSecret('your private GPG key'),
      '--delete-secret-keys --delete-secret-key --delete-secret-and-public-key': deletes,
      '-k -K --list-keys --list-secret-keys --verify --fingerprint --export': 'inspect',
      '--import --recv-keys --gen-key --full-generate-key': 'configure',
    },
    does: encryptOrDecrypt,
  },
  age: { values: '-o -r -i -R --output', does: encryptOrDecrypt },
  'sops ansible-vault': {
    values: '--output --vault-password-file',
    sub: { 'decrypt view encrypt': encryptOrDecrypt },
    does: encryptOrDecrypt,
  },
};
