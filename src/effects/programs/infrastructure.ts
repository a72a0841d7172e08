import type { Handler, Spec, Table } from '../program';
import { does, printsSecret, unlessDry } from './common';
import { byVerb } from './verbs';

const destroys = does('remote-destroy', 'destroys the infrastructure that it manages');
const applies = does('publish', 'changes real infrastructure');
const altersState = does('remote-destroy', 'rewrites the record of what infrastructure exists');

const terraformCommands: Table = {
  'init get providers': 'install',
  'validate fmt test console': 'build',
  'version graph': 'inspect',
  'plan refresh': { outputs: '-out', does: 'remote-read' },
  show: { when: { '-json': printsSecret("Terraform's state") }, does: 'remote-read' },
  output: {
    when: {
      '-json -raw': (run) =>
        run.as(
          run.options.operands.every(({ text }) => /pass|secret|key|token/i.test(text))
            ? printsSecret("Terraform's sensitive outputs")
            : 'remote-read',
        ),
    },
    does: 'remote-read',
  },
  'apply apply-all': { when: { '-destroy --destroy -replace': destroys }, does: applies },
  'destroy destroy-all': destroys,
  'import taint untaint': 'remote-change',
  'force-unlock': altersState,
  state: {
    sub: {
      'list show': 'remote-read',
      pull: printsSecret("Terraform's state"),
      mv: 'remote-change',
      'rm push replace-provider': unlessDry('-dry-run', altersState),
    },
  },
  workspace: { sub: { 'list show': 'inspect', 'new select': 'configure', delete: altersState } },
  'login logout': 'configure',
};

const terraform: Spec = { longFlags: true, values: '-var -var-file -target', sub: terraformCommands };

const ansible: Handler = async (run) => {
  const { options } = run;
  const module = options.value('-m --module-name')?.text ?? 'command';
  const line = options.value('-a --args');
  const name = options.operands[0]?.text ?? 'the hosts';
  if (/(?:shell|command|raw)$/.test(module) && line)
    await run.shell(line, { remote: { kind: 'host', name }, via: `ansible ${name}` });
  else
    await run.as(
      /(?:ping|setup|debug)$/.test(module) || options.has('--list-hosts') ? 'remote-read' : applies,
    );
};

const stackTool: Spec = {
  values: '-s --stack --stage --profile --region -C --cwd',
  sub: {
    'synth synthesize build package validate init new print': 'build',
    'preview diff list ls info logs about whoami doctor metrics': 'remote-read',
    'local offline dev': 'service',
    'up update deploy bootstrap sync watch rollback publish push': applies,
    'destroy down remove delete': unlessDry('--preview-only', destroys),
    'stack config state env': {
      when: { '--show-secrets': printsSecret("the stack's secrets") },
      sub: { 'rm delete remove': altersState, 'set init select import': 'configure' },
      does: 'remote-read',
    },
    'login logout': 'configure',
    'invoke refresh': 'remote-change',
  },
};

export const infrastructurePrograms: Table = {
  'terraform tofu': terraform,
  terragrunt: { ...terraform, sub: { ...terraformCommands, 'run run-all': terraform } },
  'pulumi cdk cdktf sam serverless sls sst amplify azd': stackTool,
  ansible: { values: '-m -a -i -u -e -l --module-name --args --inventory', does: ansible },
  'ansible-playbook': unlessDry('-C --check --syntax-check --list-tasks --list-hosts --list-tags', applies),
  'ansible-lint ansible-doc ansible-inventory': 'inspect',
  'ansible-galaxy': 'install',
  packer: { sub: { 'validate fmt inspect init': 'build', build: applies } },
  'cap kamal mina dep': {
    when: { '-T --tasks -n --dry-run': 'inspect' },
    sub: { 'version help details audit': 'inspect', 'app accessory proxy': byVerb, remove: destroys },
    does: does('publish', 'deploys the application'),
  },
};
