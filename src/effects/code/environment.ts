import { resolve } from 'node:path';
import { namesSecret } from '../secrets';
import { settingsFrom } from '../sql/env-files';
import { gap } from '../value';
import { folderVariable } from '../windows/windows-paths';
import type { Builtin } from './library';
import type { Script } from './script';
import { exact, madeFrom, type Thing } from './things';

/** The whole environment. Its members are looked up by `environmentVariable`. */
export function wholeEnvironment(script: Script): Thing {
  const loaded = script.environmentFiles.map((path) => script.run.read(path));
  return { ...madeFrom(gap, script.run.environment(), ...loaded), name: 'environment' };
}

export function environmentVariable(key: Thing, script: Script, fallback?: Thing): Thing {
  const name = exact(key);
  if (name === undefined) return madeFrom(gap, wholeEnvironment(script));
  const set = script.environment.get(name) ?? script.run.env(name);
  if (set) return set;
  const folder = folderVariable(name, script.run.where.machine);
  if (folder) return { text: folder };
  const loaded = settingsFrom(script.run, script.environmentFiles)(name);
  const value = loaded ? { text: loaded.text } : (fallback ?? { text: gap });
  return namesSecret(name) && (loaded ?? !fallback) ? { ...value, secret: `$${name}` } : value;
}

export const getVariable: Builtin = (call) =>
  environmentVariable(call.first, call.script, call.arg(1, 'default'));

export const setVariable: Builtin = ({ args: [name, value], script }) => {
  if (name && value) script.environment.set(name.text, value);
};

export const loadEnvironmentFile: Builtin = (call) => {
  const path = exact(call.option('path', 'dotenv_path') ?? call.args[0]) ?? '.env';
  call.script.environmentFiles.push(resolve(call.run.cwd, path));
  return { ...madeFrom(gap, call.run.read(path)), name: 'environment' };
};
