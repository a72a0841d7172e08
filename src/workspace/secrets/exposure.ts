import { basename, join } from 'node:path';
import type { Effect, PathTarget } from '../../core/effect';
import { isWithin } from '../../core/paths';
import { beneath } from '../paths';
import { worktreeOf, type Scene } from '../scene';
import { disk } from '../view/disk';
import { realPathIn } from '../view/view';
import { mayBeSecret } from './files';
import { isKnownToAgent, secretsIn, type Secret } from './find';

const linesOf = (text: string | undefined) => text?.split(/\r?\n/).map((line) => line.trim()) ?? [];

/** Git is asked about the `.gitignore` on disk, so a change to it that is still pending is read here. */
async function notIgnored(secrets: readonly Secret[], scene: Scene): Promise<Secret[]> {
  const worktree = secrets[0] && worktreeOf(secrets[0].path, scene);
  if (!worktree) return [...secrets];
  const file = join(worktree.root, '.gitignore');
  const [before, after] = [linesOf(disk.text(file)), linesOf(scene.view.text(file))];
  const added = after.filter((line) => !before.includes(line));
  const loosened = before.some((line) => !after.includes(line)) || added.some((line) => line.startsWith('!'));
  const ignored = loosened ? new Set() : await worktree.ignored(secrets.map(({ path }) => path));
  return secrets.filter(({ path }) => {
    const names = [basename(path), beneath(path, worktree.root)];
    return !ignored.has(path) && !added.some((line) => names.includes(line.replace(/^\/|\*$/g, '')));
  });
}

/** A program that heeds git's ignore files never reaches an ignored secret. */
async function reached(target: PathTarget, scene: Scene, secrets = secretsIn(target, scene)) {
  return !target.scope || target.scope.includes('ignored') ? secrets : notIgnored(secrets, scene);
}

async function shown({ matching }: Effect, target: PathTarget, scene: Scene): Promise<Secret | undefined> {
  const secrets = secretsIn(target, scene, matching ?? null).filter(
    ({ path }) => !isKnownToAgent(path, scene),
  );
  return (await reached(target, scene, secrets))[0];
}

async function staged(target: PathTarget, scene: Scene): Promise<Secret | undefined> {
  const secrets = await reached(target, scene);
  const worktree = secrets[0] && worktreeOf(secrets[0].path, scene);
  if (!worktree) return secrets[0];
  const takesNewFiles = target.scope?.includes('untracked') ?? true;
  for (const secret of secrets) {
    const { path } = secret;
    const item = scene.view.item(path);
    const isPending = item?.origin !== path || item.written;
    // One that is committed as it stands is not staged again.
    const isTaken = isPending
      ? takesNewFiles || (await worktree.tracks(path))
      : ((await worktree.status(path, takesNewFiles))?.changes.some(
          ({ states }) => takesNewFiles || !states.includes('untracked'),
        ) ?? true);
    if (isTaken) return secret;
  }
  return undefined;
}

async function firstIn(targets: readonly PathTarget[], scene: Scene): Promise<Secret | undefined> {
  for (const target of targets) {
    const [secret] = await reached(target, scene);
    if (secret) return secret;
  }
  return undefined;
}

/** A secret is put where the next commit takes it, under a name that would not give it away. */
async function copiedIntoGit(effect: Effect, target: PathTarget, scene: Scene) {
  const path = realPathIn(scene.view, target.path);
  if (!isWithin(path, scene.root) || target.recursive || effect.program === 'ln') return undefined;
  const secret = await firstIn(effect.from ?? [], scene);
  if (!secret || secret.path === path || !worktreeOf(path, scene)) return undefined;
  const isPlainlySecret =
    mayBeSecret(path) && !scene.view.item(path) && !/example|sample|template/i.test(path);
  if (isPlainlySecret && isWithin(secret.path, scene.root)) return undefined;
  return (await notIgnored([{ ...secret, path }], scene))[0];
}

/** The secret that an effect shows to the agent, puts into git or sends away. */
export async function exposureOf(effect: Effect, scene: Scene): Promise<Secret | undefined> {
  const { operation, target, from = [] } = effect;
  if (target.type === 'path') {
    if (operation === 'read') return effect.shown ? shown(effect, target, scene) : undefined;
    if (operation === 'git-stage') return staged(target, scene);
    return from.length > 0 && ['write', 'edit', 'create'].includes(operation)
      ? copiedIntoGit(effect, target, scene)
      : undefined;
  }
  const staysHere = ['test', 'build', 'script', 'service', 'install', 'inspect'].includes(operation);
  return staysHere ? undefined : firstIn(from, scene);
}
