import { execFileSync } from 'node:child_process';
import { condaProgram } from '../dev/tools';

function run(name: string, ...args: string[]): void {
  execFileSync(condaProgram(name, name), args, { cwd: 'training', stdio: 'inherit' });
}

run('ruff', 'check', '.');
run('ruff', 'format', '--check', '.');
run('mypy', '.');
