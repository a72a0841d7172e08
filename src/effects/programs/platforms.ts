import type { Handler, Spec, Table } from '../program';
import { display, joined } from '../value';
import { service } from './cloud';
import { does, printsSecret, unlessDry } from './common';
import { byVerb } from './verbs';

const deploys = unlessDry('--dry-run', does('publish', 'deploys the application'));
const secrets = printsSecret("the application's secrets");
const setsSecrets = does('publish', "changes the live application's settings");

/** A deploy that is only a preview unless a flag says otherwise. */
const previewOrProduction: Spec = {
  values: '--target',
  does: (run) =>
    run.as(
      run.options.has('--prod --production -p') || run.options.value('--target')?.text === 'production'
        ? deploys
        : 'remote-change',
    ),
};

const runsOnPlatform: Handler = async (run) => {
  const name = display(run.options.value('-a --app') ?? { text: run.program.replace(/ .*/, '') });
  const line = run.options.value('-C --command') ?? joined(run.options.operands, ' ');
  run.emit('remote-change', { type: 'resource', name });
  await run.shell(line.text ? line : 'sh', { remote: { kind: 'host', name }, via: run.program });
};

const opensDatabase: Handler = (run) =>
  run
    .exec([
      'psql',
      '-h',
      `${run.program.replace(/ .*/, '')}.cloud`,
      ...run.options.values('-c --command').flatMap((query) => ['-c', query]),
    ])
    .then(() => undefined);

const d1: Handler = (run) => {
  const query = run.options.value('--command') ?? run.read(run.options.value('--file') ?? '-');
  return run.options.has('--remote')
    ? run.exec(['psql', '-h', 'd1.cloudflare.com', '-c', query]).then(() => undefined)
    : run.emit('service');
};

export const platformPrograms: Table = {
  'vercel vc': {
    values: '--token -t --scope',
    sub: {
      deploy: previewOrProduction,
      dev: 'service',
      'build pull': 'build',
      env: service({ pull: (run) => run.write(run.options.operands[0] ?? '.env.local'), add: setsSecrets }),
      alias: service({ set: deploys }),
    },
    does: (run) =>
      run.as(run.options.operands.every(({ text }) => /^[./]/.test(text)) ? previewOrProduction : byVerb),
  },
  'netlify ntl': service({
    deploy: previewOrProduction,
    'dev serve': 'service',
    build: 'build',
    'env:get env:list': secrets,
    'env:set env:import': setsSecrets,
  }),
  heroku: {
    values: '-a --app -r --remote -c --command',
    ...service({
      'run run:detached ps:exec': runsOnPlatform,
      'pg:psql psql': opensDatabase,
      'config config:get auth:token pg:credentials:url redis:credentials': secrets,
      'config:set maintenance:on container:release ps:scale': setsSecrets,
      'pg:push pg:copy': does('remote-destroy', "overwrites the application's database"),
      'apps releases addons domains pg pg:backups': 'remote-read',
      local: 'service',
    }),
  },
  'fly flyctl': {
    values: '-a --app -c --config -C --command',
    ...service({
      ssh: service({ console: runsOnPlatform }),
      secrets: service({ 'set import': setsSecrets }),
      auth: service({ token: secrets }),
      proxy: 'service',
      releases: 'remote-read',
    }),
  },
  railway: service({
    'variables vars': { when: { '--set': setsSecrets }, does: secrets },
    run: {
      wraps: true,
      does: (run) =>
        run
          .exec(run.options.operands, { env: { DATABASE_URL: { text: 'postgres://railway.app/railway' } } })
          .then(() => undefined),
    },
    ssh: runsOnPlatform,
  }),
  wrangler: {
    values: '-e --env -c --config --command --file',
    when: { '--local': 'service' },
    ...service({
      deploy: deploys,
      dev: 'service',
      types: 'build',
      secret: service({ 'put bulk': setsSecrets }),
      d1: service({ execute: d1, migrations: { when: { '--remote': byVerb }, does: 'service' } }),
      pages: service({ dev: 'service' }),
    }),
  },
  firebase: {
    values: '-P --project --only',
    ...service({
      'serve emulators:start emulators:exec': 'service',
      'functions:secrets:access functions:config:get': secrets,
      'database:set hosting:disable': does('remote-destroy', 'overwrites or takes down %s'),
    }),
  },
  eas: service({ 'update submit': deploys, build: 'remote-change' }),
  fastlane: (run) =>
    run.as(
      run.options.operands.some(({ text }) => /release|deploy|beta|deliver|pilot|supply|nuke/.test(text))
        ? deploys
        : 'build',
    ),
  surge: deploys,
  convex: service({ dev: 'service', codegen: 'build' }),
  stripe: {
    when: { '--live': does('publish', 'acts on the live Stripe account') },
    ...service({ listen: 'service', config: secrets }),
  },
  'render eb dokku modal neonctl neon pscale turso atlas-cli sentry-cli shopify twilio deployctl': byVerb,
};
