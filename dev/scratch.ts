import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const made: string[] = [];
process.on('exit', () => {
  for (const folder of made) {
    // A gateway that is on its way out may still write once into the folder.
    const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    try {
      remove();
    } catch {
      remove();
    }
  }
});

/** An empty folder that goes when the process ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'leeway-')));
  made.push(folder);
  return folder;
}

export function writeFiles(root: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function git(cwd: string, ...args: string[]) {
  return execFileSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1' },
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** A scratch home with a git project in it, whose `files` are committed. */
export function scratchUser(files: Record<string, string> = { 'README.md': '# Shop\n' }, homeName = 'home') {
  const home = join(scratchFolder(), homeName);
  const project = join(home, 'shop');
  const leewayHome = join(home, '.leeway');
  writeFiles(project, files);
  git(project, 'init', '-q', '-b', 'main');
  git(project, 'add', '.');
  git(project, 'commit', '-qm', `Start ${project}`);
  const { PATH, PATHEXT, ComSpec } = process.env;
  const onWindows = process.platform === 'win32' ? { USERPROFILE: home, PATHEXT, ComSpec } : {};
  return { home, project, leewayHome, env: { PATH, HOME: home, LEEWAY_HOME: leewayHome, ...onWindows } };
}
