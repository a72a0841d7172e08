import type { Operation } from '../core/effect';
import type { Process } from './invocation';
import { Options, wordsOf, type Syntax } from './options';
import type { Row, Spec, Table } from './program';
import { perform } from './programs/common';
import { unknownProgram } from './programs/unknown';
import type { Value } from './value';

const indexes = new WeakMap<Table, ReadonlyMap<string, Row>>();

export function lookUp(table: Table, name: string): Row | undefined {
  let index = indexes.get(table);
  if (!index) {
    index = new Map(
      Object.entries(table).flatMap(([names, row]) => [...wordsOf(names)].map((key) => [key, row])),
    );
    indexes.set(table, index);
  }
  return index.get(name);
}

/** Does what a row says. `outer` is the spec that led to it, whose syntax it inherits. */
export function runRow(row: Row, run: Process, outer: Spec = {}): void | Promise<void> {
  if (typeof row === 'function') return row(run);
  if (typeof row === 'string') return runOperation(row, run, outer);

  const values = [outer.values, row.values, row.outputs, row.inputs, row.runs].filter(Boolean).join(' ');
  const syntax: Syntax = { values, wraps: row.wraps, longFlags: row.longFlags ?? outer.longFlags };
  const inherited = { ...syntax, detail: row.detail, inputs: row.inputs ?? outer.inputs };
  const own = run.narrowed(run.program, run.args, syntax);
  const { options } = own;

  const commands = row.runs ? options.values(row.runs) : [];
  if (commands.length > 0)
    return runCommands(commands, own).then(() => runRow({ ...row, runs: undefined, values }, run, outer));

  for (const [flags, chosen] of Object.entries(row.when ?? {})) {
    if (options.has(flags)) return runRow(chosen, own, { ...inherited, detail: undefined });
  }
  const head = row.before
    ? new Options(run.args, { ...syntax, values: `${values} ${row.before}`, wraps: true })
    : options;
  const word = head.operands[0]?.text;
  const sub = row.sub && word !== undefined ? lookUp(row.sub, word) : undefined;
  if (sub) {
    const at = head.firstOperandAt ?? 0;
    const args = row.before ? run.args.slice(at + 1) : run.args.toSpliced(at, 1);
    const next = own.narrowed(`${run.program} ${word}`, args, { ...syntax, wraps: false });
    return asksForHelp(next) ? next.emit('inspect') : runRow(sub, next, { ...inherited, detail: undefined });
  }
  touchFiles(row, own);
  if (row.does) return runRow(row.does, own, inherited);
  if (row.operands) return;
  return row.sub && (word === undefined || word === 'help' || word === 'version')
    ? own.emit('inspect')
    : unknownProgram(own);
}

async function runCommands(commands: readonly Value[], run: Process): Promise<void> {
  for (const command of commands) await run.shell(command, { capture: true, stdin: { text: '' } });
}

function runOperation(operation: Operation, run: Process, { detail, inputs }: Spec): void | Promise<void> {
  if (operation === 'unknown') return unknownProgram(run);
  const files = inputs ? run.options.values(inputs) : [];
  perform(run, operation, { detail, data: files.map((file) => run.read(file)) });
}

function touchFiles({ operands, outputs }: Spec, run: Process): void {
  for (const path of operands ? run.options.operands : []) {
    if (operands === 'read') run.print(run.read(path));
    else if (operands) run.touch(operands, path, operands === 'delete' ? { recursive: true } : undefined);
  }
  for (const path of outputs ? run.options.values(outputs) : []) {
    if (path.text !== '-') run.write(path);
  }
}

/** Only a lone flag counts: after other arguments, `--help` may be a value or go to another program. */
export function asksForHelp({ args }: Process): boolean {
  return args.length === 1 && /^--(?:help|version)$/.test(args[0]?.text ?? '');
}
