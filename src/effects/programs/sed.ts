import type { Handler, Invocation, Table } from '../program';
import { derived, gap, joined, known, type Value } from '../value';
import { inputOf, lazily } from './common';

interface Step {
  readonly command: string;
  /** The line's remainder, or for `s` its pattern, replacement and flags. */
  readonly parts: readonly string[];
  readonly addressed: boolean;
}

/** Splits a script into its commands, far enough to find those that touch other files or run code. */
function stepsOf(script: string): Step[] {
  const steps: Step[] = [];
  let at = 0;
  const until = (end: string): string => {
    const start = at;
    while (at < script.length && !end.includes(script.charAt(at))) at += script[at] === '\\' ? 2 : 1;
    return script.slice(start, at++);
  };
  for (let addressed = false; at < script.length;) {
    const command = script.charAt(at++);
    if (command === '/' || command === '\\') until(command === '/' ? '/' : script.charAt(at++));
    if (/[/\\\d$,~+!IM]/.test(command)) addressed = true;
    else if (/[a-zA-Z#:]/.test(command)) {
      const delimiter = 'sy'.includes(command) ? script.charAt(at++) : undefined;
      const parts = delimiter
        ? [until(delimiter), until(delimiter), until(';\n}')]
        : 'aicwWrRe#'.includes(command)
          ? [until('\n')]
          : 'btT:'.includes(command)
            ? [until(';\n')]
            : [];
      steps.push({ command, parts, addressed });
      addressed = false;
    }
  }
  return steps;
}

/** The text after substitutions of one plain string for another. Anything else is not worked out. */
function substituted(text: string | undefined, steps: readonly Step[]): string | undefined {
  let result = text;
  for (const { command, parts, addressed } of steps) {
    const [pattern = '', replacement = '', flags = ''] = parts.map((part) =>
      part.replace(/\\([/."])/g, '$1'),
    );
    const isPlain =
      command === 's' &&
      !addressed &&
      /^[^*[\]^$\\+?(){}|]+$/.test(pattern) &&
      !/[\\&]/.test(replacement) &&
      /^g?$/.test(flags);
    if (!isPlain || result === undefined || result.length * (replacement.length + 1) > 1 << 24)
      return undefined;
    result = result
      .split('\n')
      .map((line) => line[flags ? 'replaceAll' : 'replace'](pattern, () => replacement))
      .join('\n');
  }
  return result;
}

/** A substitution that keeps only the names in a file of settings. */
function masksValues({
  command,
  parts: [pattern = '', replacement = '', flags = ''],
  addressed,
}: Step): boolean {
  if (command !== 's' || addressed || replacement.includes('&') || /[pw\d]/.test(flags.replace('p', '')))
    return false;
  if (/^=\.[*+]\$?$/.test(pattern)) return !replacement.includes('\\');
  return (
    /^\^?\\?\((?:\[\^=\][*+]|\[[\w-]+\][*+])=?\\?\)=?\.[*+]\$?$|^\\?\(=\\?\)\.[*+]$/.test(pattern) &&
    !/\\[^1]/.test(replacement)
  );
}

async function runSideEffects(run: Invocation, steps: readonly Step[], input: Value): Promise<void> {
  for (const { command, parts } of steps) {
    const rest = parts.at(-1)?.trim() ?? '';
    const written =
      command === 's' ? /^[gpiImMe\d]*w\s*(.+)/.exec(rest)?.[1] : /[wW]/.test(command) ? rest : undefined;
    if (written) run.write(written, derived(gap, input));
    if (/[rR]/.test(command) && rest) run.print(run.read(rest));
    if (command === 'e' || (command === 's' && /^[gpiImM\d]*e/.test(rest)))
      await run.shell(command === 'e' && rest ? rest : gap);
  }
}

const sed: Handler = async (run) => {
  const { options } = run;
  const inPlace = run.args.some(({ text }) => /^-[nrEsuz]*[iI]|^--i/.test(text));
  // BSD's `-i ''` takes its suffix as a separate word.
  const operands = options.operands.filter(
    ({ text }, index) =>
      !(inPlace && index === 0 && /^(?:\.[\w~]+)?$/.test(text) && options.operands.length > 1),
  );
  const given = [
    ...options.values('-e --expression').filter((script) => !/^-i/.test(script.text)),
    ...options.values('-f --file').map((file) => run.read(file)),
  ];
  const files = operands.slice(given.length > 0 ? 0 : 1);
  const steps = stepsOf(joined(given.length > 0 ? given : operands.slice(0, 1), '\n').text);

  if (!inPlace) {
    const input = inputOf(run, files);
    await runSideEffects(run, steps, input);
    const printsLast = steps.every(
      (step, index) =>
        index === steps.length - 1 ||
        step.command === 'd' ||
        (step.command === 's' && !step.parts[2]?.includes('p')),
    );
    const last = steps.at(-1);
    const keepsLines = steps.every(({ command }) => 'pdq'.includes(command));
    const source = keepsLines ? input : derived('', input);
    run.print(
      last && printsLast && masksValues(last)
        ? gap
        : lazily(source, () => (options.has('-n') ? undefined : substituted(known(input), steps))),
    );
    return;
  }
  await runSideEffects(run, steps, { text: gap });
  const quiet = run.args.some(({ text }) => /^-[rEsuz]*n|^--(?:quiet|silent)/.test(text));
  const empties = quiet
    ? !steps.some(({ command, parts }) => /[pP]/.test(command) || parts[2]?.includes('p'))
    : steps.some(({ command, addressed }, index) => command === 'd' && !addressed && index === 0) ||
      /^(?:1,\$|\/\^\/|\/\.\*?\/)d$/.test(operands[0]?.text ?? '');
  for (const target of files.flatMap((file) => run.paths(file))) {
    const content = empties
      ? ''
      : quiet || target.include
        ? undefined
        : substituted(run.where.files.text(target.path), steps);
    run.emit(empties ? 'write' : 'edit', target, { content, from: derived('', ...run.args).from });
  }
};

export const sedPrograms: Table = {
  sed: { values: '-e -f -l --expression --file', does: sed },
  sd: (run) => {
    const files = run.options.operands.slice(2);
    for (const file of files) run.touch('edit', file);
    if (files.length === 0) run.print(derived(gap, run.stdin));
  },
};
