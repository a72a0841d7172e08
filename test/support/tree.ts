import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every path beneath a folder, apart from `.git`, with its mode and bytes. */
export function treeOf(folder: string, prefix = ''): Record<string, string> {
  const tree = {};
  for (const name of readdirSync(folder).filter((name) => name !== '.git')) {
    const path = join(folder, name);
    const info = lstatSync(path);
    const mode = (info.mode & 0o777).toString(8);
    if (info.isSymbolicLink()) tree[prefix + name] = `link to ${readlinkSync(path)}`;
    else if (info.isFile()) tree[prefix + name] = `${mode} ${readFileSync(path, 'latin1')}`;
    else if (info.isDirectory())
      Object.assign(tree, { [`${prefix}${name}/`]: mode }, treeOf(path, `${prefix}${name}/`));
  }
  return tree;
}
