import { isLoopback } from '../../core/hosts';
import { Options } from '../options';
import type { Handler, Invocation, Spec, Table } from '../program';
import { hostOf } from '../urls';
import { derived, display, gap, type Value } from '../value';
import { does, perform, printsSecret, texts, unlessDry } from './common';
import { download } from './copying';
import { byVerb } from './verbs';

function isBucket({ text }: Value): boolean {
  return /^(?:[\w-]{2,}:|\uFFFC)/.test(text);
}

/** `cp`, `mv` and `sync` between this machine and object storage. */
const transferObjects: Handler = (run) => {
  const { options, program } = run;
  const sources = options.operands.slice(0, -1);
  const destination = options.operands.at(-1);
  if (!destination) return run.emit('inspect');
  const syncs = /sync$/.test(program);
  const recursive = syncs || program.startsWith('rclone') || options.has('-r -R --recursive');
  const deletes =
    options.has('--delete -d --delete-unmatched-destination-objects --delete-removed') ||
    program === 'rclone sync';
  const name = display(destination);
  const target = { type: 'resource', name } as const;
  for (const source of sources) {
    if (isBucket(destination)) {
      const exclude = texts(options.values('--exclude')).map((glob) => `**/${glob}`);
      const { from } = isBucket(source)
        ? source
        : run.read(source, recursive ? { recursive, ...(exclude.length > 0 && { exclude }) } : undefined);
      run.emit('send', target, { from });
      if (deletes)
        run.emit('remote-destroy', target, {
          detail: `deletes whatever in ${name} is not in ${display(source)}`,
        });
      if (texts(run.args).some((text) => text.includes('public-read')))
        run.emit('widen-access', target, { detail: `makes ${name} public` });
      if (/\bprod(?:uction)?\b/.test(name) && !deletes)
        run.emit('publish', target, { detail: `uploads to ${name}` });
    } else {
      run.emit('remote-read', { type: 'resource', name: display(source) });
      if (deletes) run.touch('delete', destination, { recursive: true });
      download(run, syncs ? derived(`${source.text}/`, source) : source, destination, recursive);
    }
    if (/(?:mv|move)$/.test(program)) {
      if (isBucket(source))
        run.emit(
          'remote-destroy',
          { type: 'resource', name: display(source) },
          { detail: `moves ${display(source)} away` },
        );
      else run.touch('delete', source, { recursive });
    }
  }
};

const storage: Spec = {
  values: '--exclude --include --acl --storage-class --cache-control --content-type -x -h -o',
  when: { '--dryrun --dry-run': 'inspect' },
  sub: {
    'cp mv sync rsync copy copyto move put get': transferObjects,
    'rm rb del delete deletefile purge rmdir rmdirs cleanup': does('remote-destroy', 'deletes %s'),
    'ls lsd lsl lsf du cat stat size tree listremotes check': 'remote-read',
    'iam acl defacl setacl': {
      sub: { get: 'remote-read' },
      does: does('widen-access', 'changes who can reach %s'),
    },
    'presign signurl sign-url link': does('widen-access', 'makes a public link to %s'),
  },
  does: byVerb,
};

/** Runs the shell text that a flag gives on the machine that the command names. */
function runsRemotely(flags: string): Spec {
  return {
    values: flags,
    does: async (run) => {
      const name = display(run.options.operands[0] ?? { text: run.program });
      const line = run.options.value(flags) ?? run.options.operands[run.options.dashesAt ?? Infinity];
      run.emit('remote-change', { type: 'resource', name });
      await (line
        ? run.shell(line, { remote: { kind: 'host', name } })
        : run.exec(['sh'], { remote: { kind: 'host', name } }));
    },
  };
}

/** A row whose other subcommands go by their verbs. */
export function service(sub: Table): Spec {
  return { sub, does: byVerb };
}

const runsSql: Handler = (run) => {
  const query = run.options.value('--sql --query-string') ??
    run.options.operands[0] ??
    run.stdin ?? { text: gap };
  return run.exec(['psql', '-h', run.program.replace(/ .*/, '.cloud'), '-c', query]).then(() => undefined);
};

const secret = printsSecret('a secret from the cloud account');

const awsCommands = service({
  s3: storage,
  s3api: service({
    'put-object': (run) =>
      perform(run, 'send', {
        data: new Options(run.args, { values: '--body' }).values('--body').map((file) => run.read(file)),
      }),
  }),
  configure: {
    sub: {
      'list list-profiles': 'inspect',
      'get export-credentials': (run) =>
        run.as(/region|output/.test(texts(run.args).join()) ? 'inspect' : secret),
    },
    does: 'configure',
  },
  secretsmanager: service({ 'get-secret-value batch-get-secret-value': secret }),
  ssm: service({
    'get-parameter get-parameters get-parameters-by-path': {
      when: { '--with-decryption': secret },
      does: 'remote-read',
    },
    'send-command start-session': does('concealed', 'runs commands on a cloud machine'),
  }),
  sts: service({ 'get-session-token assume-role get-federation-token': secret }),
  'ecr codeartifact eks': service({ 'get-login-password get-authorization-token get-token': secret }),
  kms: service({ decrypt: secret }),
  ecs: service({ 'execute-command': runsRemotely('--command') }),
  'rds-data redshift-data athena': service({
    'execute-statement start-query-execution': { values: '--sql --query-string', does: runsSql },
  }),
});

function isEmulated(run: Invocation): boolean {
  const endpoint = run.options.value('--endpoint-url') ?? run.env('AWS_ENDPOINT_URL');
  return endpoint !== undefined && isLoopback(hostOf(endpoint.text));
}

const awsValues = '--profile --region --output --query --endpoint-url';

const gcloud: Spec = {
  values: '--project --region --zone --format --account --filter',
  ...service({
    'alpha beta': (run) => run.as(gcloud),
    storage,
    auth: {
      sub: {
        'print-access-token print-identity-token': secret,
        list: 'inspect',
        'application-default': { sub: { 'print-access-token': secret }, does: 'configure' },
      },
      does: 'configure',
    },
    config: { sub: { 'list get get-value': 'inspect' }, does: 'configure' },
    secrets: service({ versions: service({ access: secret }) }),
    compute: service({ ssh: runsRemotely('--command') }),
    iam: service({
      'service-accounts': service({
        keys: service({ create: does('widen-access', 'makes a new key for a service account') }),
      }),
    }),
  }),
};

const azure: Spec = {
  values: '-g -n -o --resource-group --name --output --query --subscription',
  does: (run) => {
    const line = texts(run.options.operands).join(' ');
    if (
      /secret (?:show|download)|keys list|get-access-token|show-connection-string|credential show|list-publishing/.test(
        line,
      )
    )
      return secret(run);
    return run.as(
      /role assignment create|create-for-rbac/.test(line)
        ? does('widen-access', 'grants a role in Azure')
        : { values: azure.values, does: byVerb },
    );
  },
};

export const cloudPrograms: Table = {
  aws: {
    values: awsValues,
    does: (run) =>
      run.as(isEmulated(run) ? 'service' : { values: awsValues, ...unlessDry('--dry-run', awsCommands) }),
  },
  'awslocal localstack': 'service',
  gcloud,
  az: azure,
  'gsutil rclone s3cmd s5cmd azcopy b2': storage,
  bq: service({ query: runsSql, 'mk load cp': 'remote-change' }),
  'doctl hcloud linode-cli vultr-cli scw oci ibmcloud openstack eksctl argocd flux nomad consul databricks mc kaggle':
    { values: '-n --namespace --context', ...unlessDry('--dry-run', byVerb) },
};
