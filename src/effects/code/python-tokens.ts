import { unescaped } from './syntax';

export interface Token {
  readonly kind: 'name' | 'number' | 'string' | 'symbol' | 'newline' | 'indent' | 'dedent' | 'end';
  /** Empty for a string, so that none is taken for a keyword. */
  readonly text: string;
  /** A string's text, and the tokens of each of its `{...}` fields. */
  readonly parts?: readonly (string | readonly Token[])[];
}

export const end: Token = { kind: 'end', text: '' };
const newline: Token = { kind: 'newline', text: '\n' };

const lexeme =
  /[ \t\f]*(?:(#.*|\\\n|$)|([rRbBuUfFtT]{0,2})('''|"""|'|")|(\.?\d(?:[eE][-+]|[\w.])*)|([\w\u00a1-\uffff]+)|(\.\.\.|->|(?:\*\*|\/\/|<<|>>|[-+*/%@&|^<>=!:])=?|[^]))/y;
const indentation = /[ \t\f]*/y;
const fieldOrEscape = /[\\{}'"\n]/g;

class Tokenizer {
  private at = 0;

  constructor(private readonly source: string) {}

  /** The whole text, or with `inField`, one expression inside an f-string. */
  read(inField = false): Token[] {
    const tokens: Token[] = [];
    const widths = [0];
    let depth = 0;
    if (!inField) this.indent(tokens, widths);
    while (this.at < this.source.length) {
      lexeme.lastIndex = this.at;
      const [whole = ' ', , prefix = '', quote, number, name, symbol] = lexeme.exec(this.source) ?? [];
      if (inField && depth === 0 && symbol !== '!=' && /^[}:!]/.test(symbol ?? '')) {
        this.at += whole.length - (symbol?.length ?? 0);
        break;
      }
      this.at += whole.length;
      // Python reads look-alike letters in a name as the plain ones.
      if (name) tokens.push({ kind: 'name', text: /\W/.test(name) ? name.normalize('NFKC') : name });
      else if (quote) tokens.push(this.string(prefix.toLowerCase(), quote));
      else if (number) tokens.push({ kind: 'number', text: number });
      else if (symbol === '\n') {
        if (depth > 0 || inField) continue;
        if (tokens.length > 0 && tokens.at(-1) !== newline) tokens.push(newline);
        this.indent(tokens, widths);
      } else if (symbol) {
        if ('([{'.includes(symbol)) depth++;
        else if (')]}'.includes(symbol) && depth > 0) depth--;
        tokens.push({ kind: 'symbol', text: symbol });
      }
    }
    if (!inField) tokens.push(newline);
    return tokens;
  }

  private indent(tokens: Token[], widths: number[]): void {
    indentation.lastIndex = this.at;
    const width = indentation.exec(this.source)?.[0].length ?? 0;
    this.at += width;
    if ('#\n'.includes(this.source.charAt(this.at))) return;
    if (width > (widths.at(-1) ?? 0)) {
      widths.push(width);
      tokens.push({ kind: 'indent', text: '' });
    }
    for (; width < (widths.at(-1) ?? 0); widths.pop()) tokens.push({ kind: 'dedent', text: '' });
  }

  private string(prefix: string, quote: string): Token {
    const { source } = this;
    const [isRaw, hasFields] = [prefix.includes('r'), /[ft]/.test(prefix)];
    const parts: (string | Token[])[] = [];
    let start = this.at;
    const keepUpTo = (stop: number) => {
      const text = source.slice(start, stop);
      parts.push(isRaw || !text.includes('\\') ? text : unescaped(text));
    };
    for (;;) {
      fieldOrEscape.lastIndex = this.at;
      const at = fieldOrEscape.exec(source)?.index ?? source.length;
      const [mark, following] = [source.charAt(at), source.charAt(at + 1)];
      if (mark === '' || (mark === '\n' && quote.length === 1)) {
        this.at = at;
        return { kind: 'symbol', text: quote };
      }
      this.at = at + 1;
      if (source.startsWith(quote, at)) {
        keepUpTo(at);
        this.at = at + quote.length;
        return { kind: 'string', text: '', parts };
      }
      if (mark === '\\' && !(hasFields && '{}'.includes(following))) this.at++;
      if (!hasFields || (mark !== '{' && mark !== '}')) continue;
      keepUpTo(mark === following ? ++this.at - 1 : at);
      if (mark === '{' && following !== '{') parts.push(...this.field());
      start = this.at;
    }
  }

  /** An f-string's field, up to its closing brace. */
  private field(): (string | Token[])[] {
    const expression = this.read(true);
    const quote = this.source.startsWith('!r', this.at) ? "'" : '';
    const parts = [quote, expression, quote];
    while (this.at < this.source.length) {
      const mark = this.source.charAt(this.at++);
      if (mark === '}' || mark === '\n') break;
      if (mark === '{') parts.push(...this.field());
    }
    return parts;
  }
}

export function tokenize(source: string): Token[] {
  return new Tokenizer(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')).read();
}
