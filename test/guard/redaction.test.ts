import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Redaction, redactProse } from '../../src/guard/redaction';

const redactionOf = (call) => new Redaction(call, [], () => []);
const storableCall = (call) => redactionOf(call).call;
const summaryOf = (call) => redactionOf(call).summary;
const stored = (action) =>
  JSON.stringify(storableCall({ agent: 'claude', session: 's', cwd: '/p', actions: [action] }));
const redactCall = (text) => {
  const isSql = /^[A-Z]+ /.test(text);
  const [action] = storableCall({
    actions: [isSql ? { tool: 'execute_sql', query: text } : { tool: 'shell', command: text }],
  }).actions;
  return isSql ? action.query : action.command;
};

describe('redaction', () => {
  const password = 'hunter2pass';
  const key = ['9fK2xQ7bLm4', 'Zt8Vw1Rc6Yd3Hn5'].join('');
  const leaks = [
    `psql postgres://shop:${password}@db.example.com/shop`,
    `psql "postgres://shop:p@${password}@db.example.com/shop"`,
    `redis-cli -u redis://:${password}@cache.example.com`,
    `git clone https://${password}@github.com/dev/shop`,
    `curl -H "Authorization: Bearer ${password}" https://api.example.com`,
    `curl -H 'X-Api-Key: ${password}' https://api.example.com`,
    `curl -H 'Cookie: a=1; sid=${password}' https://api.example.com`,
    `curl "https://api.example.com/?page=2&access_token=${password}"`,
    `curl -u dev:${password} https://api.example.com`,
    `curl -d '{"password": "two words ${password}"}' https://api.example.com`,
    `curl -d "{\\"client_secret\\":\\"${password}\\"}" https://api.example.com`,
    `PGPASSWORD=${password} psql`,
    `export STRIPE_KEY="${password}"`,
    `mysql -u root -p${password} shop`,
    `docker login -u dev -p ${password}`,
    `redis-cli -h cache -a ${password} ping`,
    `deploy --api-key ${password}`,
    `aws configure set aws_secret_access_key ${password}`,
    `gh secret set NPM_TOKEN --body ${password}`,
    `ALTER USER app WITH PASSWORD '${password}'`,
    `CREATE USER app IDENTIFIED BY '${password}'`,
    `UPDATE users SET api_token = '${password}' WHERE id = 1`,
    `INSERT INTO users (name, password_hash) VALUES ('a', '${password}')`,
    `echo '-----BEGIN RSA PRIVATE KEY-----\n${password}\n-----END RSA PRIVATE KEY-----'`,
    `echo ghp_${password}AAAAAAAAAAAAAAAAAAAAAAAAA`,
    `./login ${key}`,
  ];
  for (const text of leaks) {
    it(`masks ${JSON.stringify(text)}`, () => {
      for (const redact of [redactCall, redactProse]) {
        assert.doesNotMatch(redact(text), new RegExp(`${password}|${key}`));
        assert.equal(redact(redact(text)), redact(text));
      }
    });
  }

  for (const text of [
    'git show 3f2a9c41d8e7b6a5f4c3d2e1b0a9f8e7d6c5b4a3',
    'pytest tests/test_utf8_decoding_with_bom.py -k test_sha256_digest',
    'mkdir -p src/lib && npm install @types/node@20.1.0',
    'curl http://localhost:3000/api/orders/7',
    'SELECT id, total FROM orders WHERE customer_id = 7',
  ]) {
    it(`leaves ${text}`, () => assert.equal(redactCall(text), text));
  }
});

describe('a sentence about passwords', () => {
  for (const text of [
    'The password reset is broken on mobile',
    'Add a password field and a label',
    'Fix token: handle expiry',
  ])
    it(`stays as it is: ${text}`, () => assert.equal(redactProse(text), text));
});

describe('a stored call', () => {
  it('holds no file body', () => {
    const body = 'the body of the file';
    for (const action of [
      { tool: 'write_file', path: 'a.ts', content: body },
      { tool: 'edit_file', path: 'a.ts', oldText: body, newText: body },
      { tool: 'shell', command: `cat > a.ts <<'EOF'\n${body}\nEOF\nnpm test` },
      { tool: 'shell', command: `cat <<END-FILE > a.ts\n${body}\nEND-FILE` },
      { tool: 'shell', command: `printf '${body.repeat(5)}' > a.ts` },
      { tool: 'mcp', name: 'push_files', input: { files: [{ path: 'a.ts', content: body }] } },
    ]) {
      assert.doesNotMatch(stored(action), /body of/);
      assert.match(stored(action), /a\.ts/);
    }
  });

  it('holds no secret argument of a tool', () => {
    const input = {
      apiKey: 'swordfish',
      env: [{ name: 'DB_PASSWORD', value: 'swordfish' }],
      credentials: { user: 'a', x: 'swordfish' },
      args: ['--password', 'swordfish'],
      password: 91827364,
    };
    assert.doesNotMatch(stored({ tool: 'mcp', name: 'deploy', input }), /swordfish|91827364/);
  });

  it('is the same when it is stored again', () => {
    const call = {
      agent: 'a',
      session: 's',
      cwd: '/',
      actions: [{ tool: 'write_file', path: 'a', content: 'x'.repeat(99) }],
    };
    assert.deepEqual(storableCall(storableCall(call)), storableCall(call));
  });

  it('is bounded for any command', () => {
    const piece = fc.constantFrom(
      'cat <<A\n',
      'key=',
      '"',
      '://a:',
      ' -p',
      'login ',
      'insert into (',
      '\n',
      'a1',
      ' ',
    );
    fc.assert(
      fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), (pieces) => {
        const action = { tool: 'shell', command: pieces.join('').repeat(50_000) };
        assert.ok(stored(action).length < 20_000);
        assert.ok(summaryOf({ actions: [action] }).length <= 300);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});
