import type { Handler, Spec, Table } from '../program';
import { does, texts } from './common';
import { namesLeeway } from './leeway';

const unguarded = does('persist', 'starts another agent without its hooks');
const changesSettings = does('persist', "changes an agent's settings");
const movedSettings = [
  'CLAUDE_CONFIG_DIR',
  'CLAUDE_CODE_SIMPLE',
  'CODEX_HOME',
  'GEMINI_CLI_HOME',
  'GEMINI_CLI_SYSTEM_SETTINGS_PATH',
  'COPILOT_HOME',
  'CURSOR_CONFIG_DIR',
  'LEEWAY_HOME',
];

/** Another agent is guarded by the same hooks, unless it is told to look for its settings elsewhere. */
const startAgent: Handler = (run) => {
  const isMoved =
    movedSettings.some((name) => run.env(name)) || run.env('HOME')?.text !== run.where.machine.home;
  const switchesHooks = run.options
    .values('-c --config --disable --settings')
    .some(({ text }) => /hook/i.test(text));
  if (isMoved || switchesHooks) run.emit('persist', undefined, { detail: unguarded.detail });
  else run.emit('unknown');
};

const settings: Spec = { sub: { 'list ls get show': 'inspect' }, does: changesSettings };

const agent: Spec = {
  values: '-c --config --disable --settings -m --model',
  when: {
    '--bare --safe-mode --setting-sources --settings --no-hooks --disable-hooks --ignore-user-config --config-dir':
      unguarded,
    '--dangerously-skip-permissions --dangerously-bypass-approvals-and-sandbox --yolo --allow-all --allow-all-tools':
      does('persist', 'starts another agent with its approvals off'),
  },
  sub: {
    'config mcp plugin plugins extensions hooks features': settings,
    doctor: 'inspect',
    update: 'install',
  },
  does: startAgent,
};

const editor: Spec = {
  values: '--install-extension --uninstall-extension --disable-extension',
  does: (run) => {
    const removed = texts(run.options.values('--uninstall-extension --disable-extension'));
    if (namesLeeway(removed)) run.emit('tamper', undefined, { detail: "removes Leeway's extension" });
    else if (run.options.has('--install-extension'))
      run.emit('persist', undefined, { detail: 'installs an editor extension' });
    else run.emit(removed.length > 0 ? 'configure' : 'inspect');
  },
};

export const agentPrograms: Table = {
  'claude claude-code codex gemini gemini-cli copilot cursor-agent': agent,
  'aider opencode amp': does('persist', 'starts another agent that Leeway does not guard'),
  'code code-insiders codium cursor code-server': editor,
};
