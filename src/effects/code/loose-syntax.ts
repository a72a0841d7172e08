import * as make from './syntax';
import type { Node, Parsed } from './syntax';

type LooseDialect = 'ruby' | 'perl' | 'php';

const lexeme =
  /[ \t\r]+|#.*|(?<=[(,=~!&|;{] ?|\b(?:if|unless|when|split) )\/(?![/*])(?:[^/\\\n]|\\.){1,200}\/|"(?:[^"\\]|\\[^]?)*"?|'(?:[^'\\]|\\[^]?)*'?|`[^`]*`|(?:%[xwqQ]?|\bq[xwq]?)(?:\([^()]*\)|\{[^{}]*\}|\[[^[\]]*\])|[$@]*[\w\uFFFC\\]+(?:[!?](?!=))?|->|::|=>|[=!]=|=~|\|\||&&|&[.:]|[^]/gy;

const phpLexeme = new RegExp(String.raw`<\?php|//.*|/\*[^]*?(?:\*/|$)|${lexeme.source}`, 'gy');

const interpolations: Record<LooseDialect, RegExp> = {
  ruby: /#\{([^}]*)\}/,
  perl: /(\$\w+(?:\{\w+\})?)/,
  php: /\{?(\$\w+)\}?/,
};
const keywords = new Set(
  'if unless elsif elseif else while until then begin rescue ensure def class module sub function return my our local new and or not try catch finally case when'.split(
    ' ',
  ),
);
const closers = new Set([')', ']', '}', 'end']);
const startsValue = /^["'`$@%:<\w\uFFFC]/;

/**
 * Finds the calls, strings and assignments in Ruby, Perl and PHP. It has no notion of control flow:
 * whatever is written is taken to run.
 */
class LooseParser {
  private readonly tokens: string[];
  private readonly variables = new Set<string>();
  private at = 0;

  constructor(
    source: string,
    private readonly dialect: LooseDialect,
  ) {
    this.tokens = (source.match(dialect === 'php' ? phpLexeme : lexeme) ?? []).filter(
      (token) => !/^([ \t\r#]|\/[/*]|<\?)/.test(token) && (token !== '\n' || dialect === 'ruby'),
    );
  }

  /** A quote that was taken wrongly runs to the end, and hides what follows it. */
  get endsInString(): boolean {
    const last = this.tokens.at(-1) ?? '';
    return /^["']/.test(last) && (last.length === 1 || last.at(-1) !== last[0]);
  }

  private get next(): string {
    return this.tokens[this.at] ?? '';
  }

  private take(...choices: string[]): boolean {
    const found = choices.includes(this.next);
    if (found) this.at++;
    return found;
  }

  /** Reads to the closing token, and passes over what starts no expression. */
  sequence(closer?: string): { items: Node[]; named: [string, Node][] } {
    const found = { items: [] as Node[], named: [] as [string, Node][] };
    while (this.at < this.tokens.length && !(closer && this.take(closer))) {
      const before = this.at;
      this.argument(found);
      if (this.at === before) this.at++;
    }
    return found;
  }

  private argument({ items, named }: ReturnType<LooseParser['sequence']>): void {
    if (
      /^\w+$/.test(this.next) &&
      [':', '=>'].includes(this.tokens[this.at + 1] ?? '') &&
      this.variablesEndAtColon()
    ) {
      const key = this.next;
      this.at += 2;
      named.push([key, this.expression() ?? make.opaque()]);
    } else {
      const node = this.expression();
      if (node) items.push(node);
    }
  }

  /** `key: value`, and not `puts :symbol`, which the tokens alone do not tell apart. */
  private variablesEndAtColon(): boolean {
    return (
      !/^[a-z_]+$/.test(this.tokens[this.at + 2] ?? '') ||
      ['(', ',', '{'].includes(this.tokens[this.at - 1] ?? '')
    );
  }

  private expression(): Node | undefined {
    let left = this.chain();
    while (left && ['+', '.', '=', '/', '||'].includes(this.next)) {
      const symbol = this.tokens[this.at++];
      if (symbol === '=' && left.kind === 'call' && left.callee.kind === 'name') left = left.callee;
      if (symbol === '=' && left.kind === 'name') this.variables.add(left.name);
      const right = (symbol === '=' ? this.expression() : this.chain()) ?? make.opaque();
      // Any assignment may be skipped or repeated, so a variable keeps all its values.
      left =
        symbol === '='
          ? make.perhaps(make.assign(left, right, false))
          : make.operator(symbol === '||' ? 'or' : symbol === '/' ? '/' : '+', [left, right]);
    }
    return left;
  }

  private chain(): Node | undefined {
    let node = this.primary();
    while (node) {
      if (this.take('->', '::', '&.') || (this.dialect === 'ruby' && this.take('.'))) {
        node = make.member(node, this.tokens[this.at++] ?? '');
        if (this.next !== '::' && !/^[A-Z]/.test(this.tokens[this.at - 1] ?? '')) node = this.called(node);
      } else if (
        this.take('[') ||
        (this.dialect === 'perl' && node.kind === 'name' && node.name === '$ENV' && this.take('{'))
      ) {
        const [key = make.opaque()] = this.sequence(this.tokens[this.at - 1] === '[' ? ']' : '}').items;
        node = {
          kind: 'member',
          object: node,
          key: key.kind === 'name' && this.dialect === 'perl' ? make.text(key.name) : key,
        };
      } else if (this.next === '(' && node.kind !== 'call') node = this.called(node);
      else break;
    }
    return node;
  }

  /** The call of `callee`, with or without parentheses, and with Ruby's block as its last argument. */
  private called(callee: Node): Node {
    let found: ReturnType<LooseParser['sequence']> = { items: [], named: [] };
    if (this.take('(')) found = this.sequence(')');
    else if (
      startsValue.test(this.next) &&
      !keywords.has(this.next) &&
      !/^(do|end|for|foreach|as)$/.test(this.next)
    ) {
      do this.argument(found);
      while (this.take(','));
    }
    if (this.dialect === 'ruby' && this.take('{', 'do')) {
      const closer = this.tokens[this.at - 1] === '{' ? '}' : 'end';
      const names = this.take('|') ? this.tokens.slice(this.at, this.at + 8) : [];
      const parameters = names.slice(0, Math.max(0, names.indexOf('|'))).filter((name) => name !== ',');
      for (const name of parameters) this.variables.add(name);
      this.at += names.indexOf('|') + 1;
      found.items.push({
        kind: 'function',
        parameters: parameters.map((name) => ({ target: make.name(name) })),
        body: make.block(this.sequence(closer).items),
      });
    }
    return make.call(callee, found.items, found.named);
  }

  private string(content: string): Node {
    const parts = content.split(interpolations[this.dialect]).map((part, at) => {
      return at % 2 === 0
        ? make.text(make.unescaped(part))
        : make.block(new LooseParser(part, this.dialect).sequence().items);
    });
    return { kind: 'template', parts };
  }

  private loop(): Node {
    this.take('my');
    const variable = this.next.startsWith('$') ? make.name(this.tokens[this.at++] ?? '') : undefined;
    const { items } = this.take('(') ? this.sequence(')') : { items: [this.expression() ?? make.opaque()] };
    const target = variable ?? (this.dialect === 'php' ? items.pop() : undefined) ?? make.name('$_');
    const over: Node =
      items.length === 1 && items[0]?.kind !== 'template' && items[0]?.kind !== 'text'
        ? (items[0] ?? make.empty)
        : { kind: 'list', items };
    const body = this.take('{') ? make.block(this.sequence('}').items) : (this.expression() ?? make.empty);
    return { kind: 'loop', target, over, body };
  }

  private primary(): Node | undefined {
    const token = this.next;
    if (token === '' || closers.has(token) || !(startsValue.test(token) || /^[([{&\\]/.test(token)))
      return undefined;
    this.at++;
    const [, form, quoted = ''] = /^(%[xwqQ]?|q[xwq]?)[([{](.*).$/s.exec(token) ?? [];
    if (form?.endsWith('w')) return { kind: 'list', items: quoted.trim().split(/\s+/).map(make.text) };
    if (form?.endsWith('x') || /^`./s.test(token))
      return make.call(make.name('`'), [this.string(form ? quoted : token.slice(1, -1))]);
    if (form || /^"./s.test(token)) return this.string(form ? quoted : token.slice(1, -1));
    if (/^'./s.test(token)) return make.text(token.slice(1, -1).replace(/\\(['\\])/g, '$1'));
    if (token === ':' && /^\w/.test(this.next)) return make.text(this.tokens[this.at++] ?? '');
    if (token === '&:') {
      const body = make.call(make.member(make.name('it'), this.tokens[this.at++] ?? ''), []);
      return { kind: 'function', parameters: [{ target: make.name('it') }], body };
    }
    if (token === '(' || token === '[' || token === '{') {
      const { items, named } = this.sequence({ '(': ')', '[': ']', '{': '}' }[token]);
      const all = [...items, ...named.map(([, value]) => value)];
      return token === '(' && all.length === 1 ? all[0] : { kind: 'list', items: all };
    }
    if (/^\d/.test(token)) return { kind: 'literal', value: Number(token) };
    if (/^for(each)?$/.test(token) && this.dialect !== 'ruby') return this.loop();
    if (/^(my|our|local|new)$/.test(token)) return this.primary();
    if (keywords.has(token) || token === 'as' || !/^[$@\\\w\uFFFC]/.test(token)) return undefined;
    const isValue =
      /^[$@\uFFFC]/.test(token) ||
      this.variables.has(token) ||
      (/^[A-Z\\_]/.test(token) && this.next !== '(') ||
      this.next === '::';
    return isValue ? make.name(token.replace(/^\\/, '')) : this.called(make.name(token));
  }
}

const heredoc = /<<[<~-]?["']?([A-Z_]{2,20})["']?([^\n]{0,200})\n([^]{0,20000}?)\n[ \t]*\1\b/g;

export function parseLoosely(source: string, dialect: LooseDialect): Promise<Parsed> {
  const code = source.replace(heredoc, (_, __, rest: string, body: string) => JSON.stringify(body) + rest);
  const parser = new LooseParser(code, dialect);
  const root = make.block(parser.sequence().items);
  return Promise.resolve({ root, damaged: parser.endsInString });
}
