import type { Handler, Spec, Table } from '../program';
import { display } from '../value';
import { does, perform, printsSecret, texts } from './common';
import { copyAcross } from './containers';

const localCluster = /^(?:kind-|k3d-|minikube$|docker-desktop$|rancher-desktop$|orbstack$|colima)/;

/** A change to a cluster is a deploy, unless the command names one that runs on this machine. */
function deploys(detail: string): Handler {
  return (run) => {
    const isLocal = localCluster.test(run.options.value('--context --kube-context')?.text ?? '');
    const data = run.options
      .values('--from-file --from-env-file')
      .map((file) => run.read(file.text.replace(/^[\w.-]+=/, '')));
    perform(run, isLocal ? 'service' : 'publish', { detail, data });
  };
}

const get: Handler = (run) => {
  const namesSecrets = /(?:^|,)secrets?(?:$|[,/])/.test(run.options.operands[0]?.text ?? '');
  const format = run.options.value('-o --output --template')?.text ?? 'name';
  return run.as(
    namesSecrets && !/^(?:name|wide)$/.test(format) ? printsSecret('a Kubernetes secret') : 'remote-read',
  );
};

const execute: Handler = async (run) => {
  const { operands, dashesAt = 1 } = run.options;
  const name = display(operands[0] ?? { text: 'a pod' });
  run.emit(run.program.endsWith('exec') ? 'remote-read' : 'remote-change', { type: 'resource', name });
  await run.exec(operands.slice(dashesAt), { remote: { kind: 'host', name }, via: `${run.program} ${name}` });
};

const grants = does('widen-access', 'grants rights in the cluster');

const kubectl: Spec = {
  values:
    '-n -o -f -l -c -k -p -s --namespace --output --filename --selector --container --context --kubeconfig --cluster --user --server --from-file --from-env-file --from-literal --image --replicas --type --patch --tail --since',
  does: (run) => {
    const ownFlags = run.args.slice(
      0,
      texts(run.args).includes('--') ? texts(run.args).indexOf('--') : undefined,
    );
    return run.as(
      texts(ownFlags).some((text) => /^--dry-run(?:=(?:client|server|true))?$/.test(text))
        ? 'inspect'
        : { values: kubectl.values, sub: kubectlCommands },
    );
  },
};

const kubectlCommands: Table = {
  get,
  'describe logs top events explain version cluster-info api-resources api-versions diff wait auth': (run) =>
    perform(run, 'remote-read'),
  'kustomize completion': 'inspect',
  'port-forward proxy': 'service',
  'exec run debug rsh': execute,
  cp: copyAcross,
  'apply replace patch edit set expose autoscale': {
    when: { '--prune --force': does('remote-destroy', 'deletes or replaces resources in the cluster') },
    does: deploys('changes what runs in the cluster'),
  },
  create: {
    sub: { 'clusterrolebinding rolebinding': grants, token: printsSecret('a cluster token') },
    does: deploys('creates %s in the cluster'),
  },
  scale: (run) =>
    run.as(
      run.options.value('--replicas')?.text === '0'
        ? does('remote-destroy', 'stops every replica of %s')
        : deploys('scales %s'),
    ),
  rollout: {
    sub: { 'status history': 'remote-read', undo: deploys('rolls back %s') },
    does: 'remote-change',
  },
  'label annotate cordon uncordon taint': 'remote-change',
  'delete drain': does('remote-destroy', 'removes %s from the cluster'),
  config: {
    sub: {
      view: { when: { '--raw --flatten': printsSecret("the cluster's credentials") }, does: 'inspect' },
      'current-context get-contexts get-clusters get-users': 'inspect',
    },
    does: 'configure',
  },
};

const helm: Spec = {
  values: '-n -f --namespace --values --set --kube-context --version',
  when: { '--dry-run': 'inspect' },
  sub: {
    'list ls status history get search show inspect diff test': 'remote-read',
    'template lint package create verify build': 'build',
    'repo dependency dep plugin pull registry': 'install',
    'install upgrade rollback apply sync': deploys('deploys %s to the cluster'),
    push: does('publish', 'publishes the chart'),
    'uninstall delete del un destroy': does('remote-destroy', 'removes the release %s from the cluster'),
  },
};

export const kubernetesPrograms: Table = {
  'kubectl oc': kubectl,
  'helm helmfile': helm,
  'kustomize kubeconform kubeval': 'build',
  'kubectx kubens': 'configure',
  'k9s stern': 'remote-read',
  'skaffold tilt': {
    sub: {
      'build render': 'build',
      'run dev deploy up': deploys('deploys to the cluster'),
      'delete down': does('remote-destroy', 'removes the deployment'),
    },
  },
};
