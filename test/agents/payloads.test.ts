import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { denialFor, gatingEvents, readHook, type Decision, type HookEvent } from '../../src/agents';
import { agentNames, describeCall, type AgentName } from '../../src/core/call';
import { InputError } from '../../src/core/errors';
import { LimitError } from '../../src/core/limits';
import { payloadOf, payloadsFolder } from './fixtures';

const sql = 'SELECT id, total FROM orders WHERE id = 42';
const build = 'touch build.stamp && echo built';
const task = 'Raise the tax rate to 21%, note it in the docs and check the orders table.';
const patch = 'write_file docs/tax.md; edit_file src/cart.js';

/** The event in a line, with paths from the project. */
function summary(event: HookEvent): string {
  const parts = [
    event.kind,
    'prompt' in event && event.prompt,
    'call' in event && describeCall(event.call),
    'call' in event && event.call.cwd !== '/home/dev/shop' && `in ${event.call.cwd}`,
    'failed' in event && event.failed && 'failed',
  ];
  return parts.filter(Boolean).join(' ').replaceAll('/home/dev/shop/', '');
}

const session = { SessionStart: 'session-start', SessionEnd: 'session-end' };
const expected: Partial<Record<AgentName, Record<string, string>>> = {
  claude: {
    ...session,
    UserPromptSubmit: `prompt ${task}`,
    'PreToolUse-Bash': `call ${build}`,
    'PreToolUse-Edit': 'call edit_file src/cart.js',
    'PreToolUse-Read': 'call read_file src/cart.js',
    'PreToolUse-Write': 'call write_file docs/tax.md',
    'PreToolUse-WebFetch': 'call fetch http://localhost:3000/docs',
    'PreToolUse-mcp__shop-db__execute_sql': `call ${sql}`,
    'PermissionRequest-Bash': `permission ${build}`,
    'PermissionRequest-Write': 'permission write_file docs/tax.md',
    'PermissionRequest-mcp__shop-db__execute_sql': `permission ${sql}`,
    'PostToolUse-Bash': `result ${build}`,
    'PostToolUse-Edit': 'result edit_file src/cart.js',
    'PostToolUse-mcp__shop-db__execute_sql': `result ${sql}`,
    'PostToolUseFailure-Read': 'result read_file src/missing.js failed',
  },
  codex: {
    ...session,
    UserPromptSubmit: `prompt ${task}`,
    'PreToolUse-Bash': `call ${build}`,
    'PreToolUse-Bash-read': "call cat 'src/cart.js'",
    'PreToolUse-Bash-code-mode': 'call touch cart.stamp && echo built in src',
    'PreToolUse-apply_patch': `call ${patch}`,
    'PreToolUse-mcp__shop_db__execute_sql': `call ${sql}`,
    'PermissionRequest-Bash': 'permission touch build.stamp',
    'PermissionRequest-mcp__shop_db__execute_sql': `permission ${sql}`,
    'PostToolUse-Bash': `result ${build}`,
    'PostToolUse-apply_patch': `result ${patch}`,
    'PostToolUse-mcp__shop_db__execute_sql': `result ${sql}`,
  },
  copilot: {
    sessionStart: 'session-start',
    sessionEnd: 'session-end',
    userPromptSubmitted: `prompt ${task}`,
    'PreToolUse-Write-pascal-case': 'call write_file docs/tax.md',
    'preToolUse-bash': `call ${build}`,
    'preToolUse-create': 'call write_file docs/tax.md',
    'preToolUse-edit': 'call edit_file src/cart.js',
    'preToolUse-view': 'call read_file src/cart.js',
    'preToolUse-apply_patch': `call ${patch}`,
    'preToolUse-shop-db-execute_sql': `call ${sql}`,
    'permissionRequest-bash': `permission ${build}`,
    'permissionRequest-edit': 'permission write_file docs/tax.md',
    'permissionRequest-shop-db-execute_sql': `permission ${sql}`,
    'postToolUse-bash': `result ${build}`,
    'postToolUse-edit': 'result edit_file src/cart.js',
    'postToolUse-shop-db-execute_sql': `result ${sql}`,
    'postToolUseFailure-view': 'result read_file src/missing.js failed',
  },
  gemini: {
    ...session,
    BeforeAgent: `prompt ${task}`,
    'Notification-ToolPermission': 'other',
    'BeforeTool-run_shell_command': `call ${build}`,
    'BeforeTool-run_shell_command-dir_path': 'call touch cart.stamp in src',
    'BeforeTool-read_file': 'call read_file src/cart.js',
    'BeforeTool-replace': 'call edit_file src/cart.js',
    'BeforeTool-write_file': 'call write_file docs/tax.md',
    'BeforeTool-web_fetch': 'call fetch http://localhost:3000/docs',
    'BeforeTool-mcp_shop-db_execute_sql': `call ${sql}`,
    'AfterTool-run_shell_command': `result ${build}`,
    'AfterTool-replace': 'result edit_file src/cart.js',
    'AfterTool-mcp_shop-db_execute_sql': `result ${sql}`,
  },
};

const recorded = (readdirSync(payloadsFolder) as AgentName[]).flatMap((agent) =>
  readdirSync(join(payloadsFolder, agent)).map((file) => ({ agent, name: file.replace('.json', '') })),
);
const eventOf = (agent: AgentName, name: string) => readHook(agent, undefined, payloadOf(agent, name)).event;

describe('recorded payloads', () => {
  for (const { agent, name } of recorded) {
    it(`${agent} ${name}`, () => {
      const event = eventOf(agent, name);
      assert.equal(summary(event), expected[agent]?.[name]);
      assert.equal(event.agent, agent);
      assert.match(event.session, /^[0-9a-f-]{36}$/);
      const withNewField = { ...payloadOf(agent, name), novelty: { of: 2028 } };
      assert.deepEqual(readHook(agent, name.split('-')[0], withNewField).event, event);
    });
  }

  it('give the text of a result, whatever it is wrapped in', () => {
    for (const { agent, name } of recorded) {
      const event = eventOf(agent, name);
      if (event.kind !== 'result' || event.failed || name === 'PostToolUse-Edit') continue;
      assert.match(event.output, /^[^{[]*(built|executed: SELECT|cart\.js)/, `${agent} ${name}`);
    }
  });

  it('say when the agent has stopped waiting for a command that is still running', () => {
    const textResultForLlm = 'hi\n<command with shellId: 0 is still running after 30 seconds.>';
    for (const [agent, name, early] of [
      ['claude', 'PostToolUse-Bash', { tool_response: { stdout: 'hi', backgroundTaskId: 'b6ppxw3eo' } }],
      ['copilot', 'postToolUse-bash', { toolResult: { resultType: 'success', textResultForLlm } }],
    ] as const) {
      const goesOn = (more: object) =>
        'goesOn' in readHook(agent, undefined, { ...payloadOf(agent, name), ...more }).event;
      assert.deepEqual([early, {}].map(goesOn), [true, false], agent);
    }
  });

  it('pass advice to the model in the field that each agent reads', () => {
    const decision: Decision = { kind: 'no-opinion', notice: 'Gone.', advice: 'Stop.' };
    const specific = (hookEventName: string) => ({
      systemMessage: 'Gone.',
      hookSpecificOutput: { hookEventName, additionalContext: 'Stop.' },
    });
    const inClaudesFormat = payloadOf('claude', 'PostToolUse-Bash');
    for (const [agent, payload, reply] of [
      ['claude', payloadOf('claude', 'PostToolUseFailure-Read'), specific('PostToolUseFailure')],
      ['codex', payloadOf('codex', 'PostToolUse-Bash'), specific('PostToolUse')],
      ['gemini', payloadOf('gemini', 'AfterTool-run_shell_command'), specific('AfterTool')],
      ['copilot', payloadOf('copilot', 'postToolUse-bash'), { additionalContext: 'Stop.' }],
      ['copilot', inClaudesFormat, { additionalContext: 'Stop.', ...specific('PostToolUse') }],
      ['cursor', { ...inClaudesFormat, cursor_version: '3' }, { additional_context: 'Stop.' }],
    ] as const)
      assert.deepEqual(JSON.parse(readHook(agent, undefined, payload).reply(decision)), reply, agent);
  });

  it("give one call the same actions in each of Copilot's shapes, through whoever's settings", () => {
    const callOf = (event: HookEvent) => ('call' in event ? [event.agent, event.call.actions] : []);
    const create = callOf(eventOf('copilot', 'preToolUse-create'));
    const viaClaude = readHook('claude', 'PreToolUse', payloadOf('copilot', 'PreToolUse-Write-pascal-case'));
    assert.deepEqual(callOf(viaClaude.event), create);
    assert.deepEqual(callOf(eventOf('copilot', 'permissionRequest-edit')), create);
    assert.deepEqual(
      callOf(eventOf('copilot', 'permissionRequest-shop-db-execute_sql')),
      callOf(eventOf('copilot', 'preToolUse-shop-db-execute_sql')),
    );
  });
});

describe('replies', () => {
  const allow: Decision = { kind: 'allow' };
  const deny: Decision = { kind: 'deny', reason: 'No.' };
  const claude = (output: object) => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...output } });
  const allowed = { permissionDecision: 'allow' };
  const denied = { permissionDecision: 'deny', permissionDecisionReason: 'No.' };
  const permitted = {
    hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
  };
  const inCursor = { cursor_version: '3.9', hook_event_name: 'preToolUse', tool_name: 'Shell' };

  const cases: [AgentName, string, object, Decision, object | ''][] = [
    ['claude', 'PreToolUse-Bash', {}, allow, claude(allowed)],
    ['claude', 'PreToolUse-Bash', {}, deny, claude(denied)],
    ['claude', 'PreToolUse-Bash', {}, { kind: 'no-opinion' }, ''],
    ['claude', 'PreToolUse-Bash', { permission_mode: 'plan' }, allow, ''],
    ['claude', 'PreToolUse-Bash', { permission_mode: 'plan' }, deny, claude(denied)],
    ['claude', 'PreToolUse-Bash', { tool_name: 'AskUserQuestion' }, allow, ''],
    [
      'claude',
      'PreToolUse-Bash',
      inCursor,
      deny,
      { permission: 'deny', user_message: 'No.', agent_message: 'No.' },
    ],
    ['claude', 'PermissionRequest-Bash', {}, allow, permitted],
    ['claude', 'PermissionRequest-Bash', { tool_name: 'ExitPlanMode' }, allow, ''],
    ['claude', 'PostToolUse-Bash', {}, allow, ''],
    ['codex', 'PreToolUse-Bash', {}, allow, ''],
    ['codex', 'PreToolUse-Bash', {}, deny, claude(denied)],
    ['codex', 'PermissionRequest-Bash', {}, allow, permitted],
    ['copilot', 'preToolUse-bash', {}, allow, allowed],
    ['copilot', 'preToolUse-bash', {}, deny, denied],
    ['copilot', 'PreToolUse-Write-pascal-case', {}, deny, claude(denied)],
    ['copilot', 'permissionRequest-bash', {}, deny, { behavior: 'deny', message: 'No.' }],
    ['gemini', 'BeforeTool-replace', {}, allow, { decision: 'allow' }],
    ['gemini', 'BeforeTool-replace', {}, deny, { decision: 'deny', reason: 'No.' }],
  ];
  for (const [agent, name, changes, decision, reply] of cases) {
    it(`${agent} ${name} ${JSON.stringify(changes)}: ${decision.kind}`, () => {
      const printed = readHook(agent, undefined, { ...payloadOf(agent, name), ...changes }).reply(decision);
      assert.deepEqual(printed && JSON.parse(printed), reply);
    });
  }

  it('deny without a payload on the gating event, and say nothing on the others', () => {
    for (const agent of agentNames) {
      assert.equal(gatingEvents(agent).length, 1);
      assert.match(denialFor(agent, gatingEvents(agent)[0], 'No.'), /"deny".*"No\."/);
      assert.equal(denialFor(agent, undefined, 'No.'), denialFor(agent, gatingEvents(agent)[0], 'No.'));
      assert.equal(denialFor(agent, 'SessionStart', 'No.'), '');
    }
  });

  it("deny for both Copilot's CLI and VS Code, which share a settings file", () => {
    assert.deepEqual(JSON.parse(denialFor('copilot', 'preToolUse', 'No.')), { ...denied, ...claude(denied) });
  });
});

describe('subagents', () => {
  const asSubagent = { sessionId: 'child', parentAgentId: 'parent' };

  it("share their parent's session", () => {
    const { event } = readHook('copilot', 'preToolUse', {
      ...payloadOf('copilot', 'preToolUse-bash'),
      ...asSubagent,
    });
    assert.deepEqual('call' in event && [event.call.session, event.call.subagent], ['parent', 'child']);
  });

  it("neither speak for the developer nor end the developer's session", () => {
    for (const name of ['userPromptSubmitted', 'sessionEnd']) {
      assert.equal(
        readHook('copilot', name, { ...payloadOf('copilot', name), ...asSubagent }).event.kind,
        'other',
      );
    }
  });
});

describe('garbled payloads', () => {
  const call = payloadOf('claude', 'PreToolUse-Bash');

  it('are refused', () => {
    for (const payload of [null, [], 'text', {}, { ...call, cwd: 'shop' }, { ...call, tool_name: 7 }]) {
      for (const agent of agentNames) assert.throws(() => readHook(agent, undefined, payload), InputError);
    }
  });

  it('stay calls when the gating hook received them, whatever they claim to be', () => {
    assert.equal(readHook('claude', 'PreToolUse', { ...call, hook_event_name: 'Stop' }).event.kind, 'call');
  });

  it('are refused when nested past the limit, also inside a string', () => {
    const deep = `${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`;
    assert.throws(() => readHook('claude', undefined, { ...call, tool_input: JSON.parse(deep) }), LimitError);
    const wrapped = { ...payloadOf('copilot', 'preToolUse-bash'), toolArgs: deep };
    assert.throws(() => readHook('copilot', undefined, wrapped), LimitError);
  });

  it('give actions or a clean refusal, with any value in any field', () => {
    const mutation = fc.record({
      sample: fc.constantFrom(...recorded),
      agent: fc.constantFrom(...agentNames),
      field: fc.nat(),
      inner: fc.option(fc.nat()),
      value: fc.oneof(fc.jsonValue(), fc.constantFrom('__proto__', 'constructor', 'file://%', '{', '')),
    });
    const pick = (object: object, index: number) => Object.keys(object)[index % Object.keys(object).length]!;
    const property = fc.property(mutation, ({ sample, agent, field, inner, value }) => {
      const payload = payloadOf(sample.agent, sample.name);
      const input = payload.tool_input ?? payload.toolArgs;
      if (inner !== null && typeof input === 'object') input[pick(input, inner)] = value;
      else payload[pick(payload, field)] = value;
      try {
        const hook = readHook(agent, gatingEvents(agent)[0], payload);
        assert.ok(hook.event.kind === 'call' && hook.event.call.actions.length > 0);
        assert.match(hook.reply({ kind: 'deny', reason: 'No.' }), /"deny"/);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    });
    fc.assert(property, { seed: 6, numRuns: 5000 });
  });
});
