import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../../../dev/scratch';
import { watched } from './strace';

describe('the watch over processes', function () {
  this.timeout(600_000);

  it('sees what a detached process does after its parent has gone', async () => {
    const server = createServer((socket) => socket.end()).listen(0, '127.0.0.1');
    await once(server.unref(), 'listening');
    const { port } = server.address() as AddressInfo;
    const cwd = scratchFolder();
    writeFiles(cwd, {
      'inner/read.txt': '',
      'inner/removed.txt': '',
      'parent.cjs': `require('child_process').fork('child.cjs', { detached: true, stdio: 'ignore' }); process.exit();`,
      'child.cjs': `
        const fs = require('fs/promises');
        process.chdir('inner');
        fs.readFile('read.txt');
        fs.unlink('removed.txt');
        fs.mkdir('made');
        fs.symlink('read.txt', 'link');
        fs.writeFile('../written.txt', '').then(() => fs.rename('../written.txt', 'moved.txt'));
        require('net').connect('absent.sock').on('error', () => {});
        require('net').connect(${port}, '127.0.0.1');
        const datagrams = require('dgram').createSocket('udp4').bind(0, '127.0.0.1');
        datagrams.send('', ${port}, '127.0.0.1', () => datagrams.close());`,
    });

    const { tried, changed, stderr } = await watched(process.execPath, ['parent.cjs'], { env: {}, cwd });

    assert.equal(stderr, '');
    const onLoopback = (port: number) => `AF_INET sin_port=htons(${port}), sin_addr=inet_addr("127.0.0.1")`;
    assert.deepEqual(tried.sort(), [join(cwd, 'inner/absent.sock'), onLoopback(0), onLoopback(port)]);
    assert.deepEqual(
      changed.filter((path) => path !== '/dev/null').sort(),
      ['inner/link', 'inner/made', 'inner/moved.txt', 'inner/removed.txt', 'written.txt'].map((name) =>
        join(cwd, name),
      ),
    );
  });
});
