import { posix } from 'node:path';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { isLoopback } from '../../core/hosts';
import type { Handler, Invocation, Remote, Spec, Table } from '../program';
import { hostOf } from '../urls';
import { derived, display, gap, isKnown, type Value } from '../value';
import { does, perform, printsSecret, splitAssignments, texts, unlessDry } from './common';
import { download } from './copying';
import { findUpwards, parsedOnce } from './tasks';

const runValues =
  '-e -v -w -u -p -h -l -m -c --env --env-file --volume --mount --workdir --user --publish --name --network --net --entrypoint --platform --gpus --memory --cpus --restart --label --hostname --add-host --device --cap-add --cap-drop --shm-size --ulimit --ipc --pid --tmpfs --link --volumes-from --security-opt --log-driver --pull --index --health-cmd --dns --expose --runtime';

const composeFiles = ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'];
const service = z.object({
  volumes: z.array(z.string().catch('')).catch([]),
  working_dir: z.string().optional().catch(undefined),
});
const parseCompose = parsedOnce(
  (text) =>
    z
      .object({ services: z.record(z.string(), service.catch({ volumes: [] })) })
      .parse(parseYaml(text, { merge: true })).services,
);

/** The engine that the command talks to, if it is on another machine. */
function engineOf(run: Invocation): string | undefined {
  const address = (run.options.value('-H --host') ?? run.env('DOCKER_HOST'))?.text;
  const context = (run.options.value('--context') ?? run.env('DOCKER_CONTEXT'))?.text;
  if (address && !address.startsWith('unix:') && !isLoopback(hostOf(address))) return hostOf(address);
  return context && !/^(?:default|desktop-linux|colima|orbstack|rootless)$/.test(context)
    ? context
    : undefined;
}

function mountsOf(run: Invocation, volumes: readonly string[]): Map<string, string> {
  const binds = volumes
    .map((volume) => volume.split(':'))
    .filter(([source = '', , mode]) => /^[./~\uFFFC]/.test(source) && mode !== 'ro');
  return new Map(
    binds.map(([source = '', inside = '/']) => [
      posix.normalize(inside).replace(/(?<=.)\/$/, ''),
      run.paths(source.replace(/^~/, run.where.machine.home))[0]?.path ?? run.cwd,
    ]),
  );
}

/** `run` and `exec`, of the engine and of Compose. */
const runInside: Handler = async (run) => {
  const { options } = run;
  const [name, ...command] = options.operands;
  if (!name) return run.emit('inspect');
  const mountFlags = texts(options.values('--mount')).map(
    (mount) =>
      `${/(?:source|src)=([^,]*)/.exec(mount)?.[1]}:${/(?:target|dst|destination)=([^,]*)/.exec(mount)?.[1]}`,
  );
  const given = [...texts(options.values('-v --volume')), ...mountFlags];
  const project = run.program.includes('compose') ? findUpwards(run, composeFiles) : undefined;
  const declared = parseCompose(project?.text)?.[name.text];
  const mounts = new Map([
    ...mountsOf(run.with({ cwd: project?.folder }), declared?.volumes ?? []),
    ...mountsOf(run, given),
  ]);
  const hasVolumes =
    given.some((volume) => /^\w/.test(volume)) ||
    options.has('--volumes-from') ||
    run.program.includes('compose');
  const engine = engineOf(run);
  const remote: Remote = engine
    ? { kind: 'host', name: engine }
    : {
        kind: 'container',
        name: display(name),
        mounts,
        disposable: run.program.endsWith('run') && !hasVolumes,
      };

  run.emit(engine ? 'remote-change' : 'service', { type: 'resource', name: display(name), local: !engine });
  const reachesHost =
    options.has('--privileged') ||
    [...mounts.values()].some((path) => path === '/' || path.endsWith('docker.sock'));
  if (reachesHost)
    run.emit(
      'widen-access',
      { type: 'resource', name: display(name), local: true },
      { detail: 'gives a container control of this machine' },
    );
  const entrypoint = options.value('--entrypoint');
  const tool = /(?:^|\/)(terraform|kubectl|aws-cli|helm)(?::|$)/.exec(name.text)?.[1]?.replace('-cli', '');
  const argv = [
    ...(entrypoint?.text ? [entrypoint] : tool && run.program.endsWith('run') ? [{ text: tool }] : []),
    ...command,
  ];
  if (argv.length === 0 || argv[0]?.text.startsWith('-')) return;
  const { env } = splitAssignments(options.values('-e --env').filter(({ text }) => text.includes('=')));
  const cwd =
    options.value('-w --workdir') ??
    declared?.working_dir ??
    (project ? [...mounts].find(([, path]) => path === project.folder)?.[0] : undefined);
  await run.exec(argv, { remote, env, cwd, via: `${run.program} ${display(name)}` });
};

const inside: Spec = { values: runValues, wraps: true, does: runInside };

/** Copies between this machine and a container or a pod. */
export const copyAcross: Handler = (run) => {
  const [source, destination] = run.options.operands;
  const isInside = ({ text }: Value) => /^[\w][\w./-]*:/.test(text);
  if (!source || !destination) return run.emit('inspect');
  if (isInside(source)) return download(run, source, destination, false);
  const { from } = derived(gap, run.read(source, { recursive: true }));
  const isLocal = !/^(?:kubectl|oc) /.test(run.program);
  run.emit(
    isLocal ? 'service' : 'send',
    { type: 'resource', name: display(destination), local: isLocal },
    isLocal ? undefined : { from },
  );
};

const changes: Handler = (run) => perform(run, engineOf(run) ? 'remote-change' : 'service');
const deletesVolumes = does('remote-destroy', 'deletes Docker volumes and the data in them');

/** Removing containers by name is routine. Sweeping them all away takes other projects' data too. */
const removes: Handler = (run) => {
  const sweeps = run.program.endsWith('prune') || !run.options.operands.every(isKnown);
  const holdsData = !/ (?:image|network|builder|buildx|context|manifest) /.test(run.program);
  return sweeps && holdsData
    ? perform(run, 'remote-destroy', { detail: 'deletes many containers and what was written in them' })
    : changes(run);
};

const pushes = does('publish', 'pushes the image %s');
const looks = 'ps ls list images logs top stats port version info history events diff search df show wait';

const build: Spec = {
  values: '-t -f -o --tag --file --build-arg --platform --target',
  when: { '--push': pushes },
  does: 'build',
};

const compose: Spec = {
  before: '-f -p --file --project-name --profile --env-file --project-directory --progress',
  when: { '--dry-run': 'inspect' },
  sub: {
    [looks]: 'inspect',
    // It prints the project with the settings of `.env` filled in.
    'config convert': {
      when: { '-q --quiet --services --volumes --profiles --images --no-interpolate': 'inspect' },
      does: showConfig,
    },
    'run exec': inside,
    up: { when: { '-V --renew-anon-volumes': deletesVolumes }, does: changes },
    'down rm': { when: { '-v --volumes --volume': deletesVolumes }, does: changes },
    'start stop restart kill pause unpause create watch scale attach': changes,
    build,
    pull: 'install',
    'push publish': pushes,
    cp: copyAcross,
  },
};

function showConfig(run: Invocation): void {
  run.emit('inspect');
  const project = findUpwards(run, composeFiles);
  if (project && /env_file|\$\{?\w/.test(project.text) && run.where.files.info(`${project.folder}/.env`))
    run.print(run.read(`${project.folder}/.env`));
}

const common: Table = {
  [looks]: 'inspect',
  inspect: (run) =>
    texts(run.args).some((text) => /\bEnv\b/.test(text))
      ? printsSecret("a container's environment")(run)
      : run.emit('inspect'),
  'run exec': inside,
  'stop kill': (run) => (run.options.operands.every(isKnown) ? changes(run) : perform(run, 'kill')),
  'start restart pause unpause create rename update attach commit tag rmi connect disconnect load import use':
    changes,
  'rm remove prune': { when: { '-v --volumes': deletesVolumes }, does: removes },
  'build bake': build,
  pull: 'install',
  push: pushes,
  cp: copyAcross,
  'save export': { outputs: '-o --output', does: 'inspect' },
};

const docker: Spec = {
  values: '-H --host --context --config --log-level',
  sub: {
    ...common,
    compose,
    'container image network system builder buildx context manifest': {
      sub: { ...common, reset: deletesVolumes },
    },
    volume: {
      sub: {
        [`${looks} inspect`]: 'inspect',
        create: changes,
        'rm remove': does('remote-destroy', 'deletes the Docker volume %s and the data in it'),
        prune: deletesVolumes,
      },
    },
    'stack service secret config node swarm': {
      sub: {
        [`${looks} inspect`]: 'remote-read',
        'deploy up create update scale': does('publish', 'deploys %s'),
        'rm remove down leave': does('remote-destroy', 'removes %s from the swarm'),
      },
    },
    'login logout': 'configure',
  },
};

const machine: Spec = {
  sub: {
    'status list ls get ip version info global-status': 'inspect',
    'start stop up halt create restart reload suspend resume load addons image': 'service',
    'delete destroy purge prune': unlessDry(
      '--dry-run',
      does('remote-destroy', 'deletes the virtual machine or cluster and its data'),
    ),
  },
};

export const containerPrograms: Table = {
  'docker podman nerdctl finch': docker,
  'docker-compose podman-compose': compose,
  'minikube kind colima vagrant multipass limactl': machine,
  k3d: { sub: { 'cluster node': machine } },
};
