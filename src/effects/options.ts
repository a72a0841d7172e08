import { wordsOf } from '../core/words';
import { mapText, type Value } from './value';

/** How a program reads its flags. Lists of flags are separated by spaces. */
export interface Syntax {
  /** The flags that take a value: `'-o --output'`. `--flag=value` needs no entry. */
  readonly values?: string;
  /** Flags end at the first operand, as for a program that runs another. */
  readonly wraps?: boolean;
  /** One dash starts a long flag (`-auto-approve`), not a cluster of short ones (`-rf`). */
  readonly longFlags?: boolean;
}

interface Flag {
  readonly name: string;
  readonly value?: Value;
}

const switchedOff = /^(?:false|none|no|0)$/i;

/** A command line, split into flags and operands. */
export class Options {
  readonly flags: Flag[] = [];
  readonly operands: Value[] = [];
  /** Where in the arguments the first operand is. */
  readonly firstOperandAt: number | undefined;
  /** How many operands come before `--`, if it is there. */
  readonly dashesAt: number | undefined;

  constructor(args: readonly Value[], syntax: Syntax = {}) {
    const takesValue = wordsOf(syntax.values ?? '');
    let ended = false;
    for (let index = 0; index < args.length; index++) {
      const arg = args[index] as Value;
      const { text } = arg;
      if (ended || text.length < 2 || text[0] !== '-') {
        this.firstOperandAt ??= index;
        this.operands.push(arg);
        if (syntax.wraps) ended = true;
      } else if (text === '--') {
        this.dashesAt = this.operands.length;
        ended = true;
      } else if (text[1] === '-' || syntax.longFlags || takesValue.has(text)) {
        const equals = text.indexOf('=');
        if (equals > 0) this.flags.push({ name: text.slice(0, equals), value: after(arg, equals + 1) });
        else this.flags.push({ name: text, value: takesValue.has(text) ? args[++index] : undefined });
      } else {
        for (let at = 1; at < Math.min(text.length, 64); at++) {
          const name = `-${text.charAt(at)}`;
          if (takesValue.has(name)) {
            this.flags.push({ name, value: at + 1 < text.length ? after(arg, at + 1) : args[++index] });
            break;
          }
          this.flags.push({ name });
        }
      }
    }
  }

  /** One of the flags is given, and not as `--flag=false`. */
  has(flags: string): boolean {
    const names = wordsOf(flags);
    const isNegation = (name: string) => name.startsWith('--no-') && names.has(name.replace('no-', ''));
    const last = this.flags.findLast(({ name }) => names.has(name) || isNegation(name));
    if (!last) return false;
    const isOff = ({ name, value }: Flag) => !names.has(name) || switchedOff.test(value?.text ?? '');
    // Only a dry run is safe to take back by the last word. Any other flag counts once it is given.
    return names.has('--dry-run') ? !isOff(last) : !this.flags.every(isOff);
  }

  /** As `has`, but a long flag may be cut short, which git and GNU programs accept. */
  hasShortened(flags: string): boolean {
    const names = [...wordsOf(flags)];
    const isShortened = ({ name }: Flag) =>
      name.length > 2 && name[1] === '-' && names.some((full) => full !== name && full.startsWith(name));
    return this.has(flags) || this.flags.some(isShortened);
  }

  /** The last value given to one of the flags. */
  value(flags: string): Value | undefined {
    const names = wordsOf(flags);
    return this.flags.findLast(({ name, value }) => value && names.has(name))?.value;
  }

  values(flags: string): Value[] {
    const names = wordsOf(flags);
    return this.flags.flatMap(({ name, value }) => (value && names.has(name) ? [value] : []));
  }
}

function after(arg: Value, start: number): Value {
  return mapText(arg, (text) => text.slice(start));
}
