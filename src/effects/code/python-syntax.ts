import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import * as make from './syntax';
import type { Node, Parameter, Parsed } from './syntax';

type Nodes = readonly SyntaxNode[];

const punctuation = new Set(['(', ')', '[', ']', '{', '}', 'Comment', 'TypeDef', 'async']);

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!punctuation.has(child.name)) children.push(child);
  }
  return children;
}

function split(nodes: Nodes, ...separators: string[]): SyntaxNode[][] {
  const parts: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (separators.includes(node.name)) parts.push([]);
    else parts.at(-1)?.push(node);
  }
  return parts.filter((part) => part.length > 0);
}

const indexOf = (nodes: Nodes, name: string) => nodes.findIndex((node) => node.name === name);

class Lowering {
  private readonly globals = new Set<string>();

  constructor(private readonly source: string) {}

  private textOf(node: SyntaxNode | undefined): string {
    return node ? this.source.slice(node.from, node.to) : '';
  }

  /** Python reads look-alike letters in a name as the plain ones. */
  private nameOf(node: SyntaxNode | undefined): string {
    return this.textOf(node).normalize('NFKC');
  }

  private readonly all = (nodes: Nodes) => nodes.map(this.lower);

  /** One item of a list, which may be starred or followed by `for`. */
  private readonly item = (nodes: Nodes): Node => {
    if (indexOf(nodes, 'for') > 0) return this.comprehension(nodes);
    const value = this.lower(nodes.at(-1));
    return nodes.length === 2 && /^\*\*?$/.test(this.textOf(nodes[0])) ? { kind: 'spread', value } : value;
  };

  /** `a` alone, or the tuple `a, b`. */
  private sequence(nodes: Nodes): Node {
    if (indexOf(nodes, ',') < 0) return this.item(nodes);
    return { kind: 'list', items: split(nodes, ',').map(this.item) };
  }

  private comprehension(nodes: Nodes): Node {
    const [head = [], ...clauses] = split(nodes, 'for');
    return clauses.reduceRight(
      (inner: Node, clause): Node => {
        const [loop = [], ...tests] = split(clause, 'if');
        const [target = [], over = []] = split(loop, 'in');
        const body = tests.reduceRight(
          (then: Node, test): Node => ({
            kind: 'if',
            test: this.lower(test[0]),
            then,
            otherwise: make.empty,
          }),
          inner.kind === 'loop' ? { kind: 'spread', value: inner } : inner,
        );
        return { kind: 'loop', target: this.sequence(target), over: this.sequence(over), body };
      },
      head.length === 1 ? this.lower(head[0]) : make.opaque(this.all(head)),
    );
  }

  private string(node: SyntaxNode): Node {
    const [opening = '', prefix = '', quote = ''] =
      /^(\w*)('''|"""|'|")/.exec(this.source.slice(node.from, node.from + 6)) ?? [];
    const piece = (from: number, to: number) => {
      const raw = this.source.slice(from, to);
      const plain = /r/i.test(prefix) ? raw : make.unescaped(raw);
      return make.text(node.name === 'String' ? plain : plain.replace(/([{}])\1/g, '$1'));
    };
    const parts: Node[] = [];
    let at = node.from + opening.length;
    for (const hole of node.getChildren('FormatReplacement')) {
      const value = this.lower(childrenOf(hole)[0]);
      const quotes = make.text(
        this.textOf(hole.getChild('FormatConversion') ?? undefined) === '!r' ? "'" : '',
      );
      parts.push(piece(at, hole.from), quotes, value, quotes);
      at = hole.to;
    }
    const last = piece(at, node.to - quote.length);
    return parts.length === 0 ? last : { kind: 'template', parts: [...parts, last] };
  }

  private call(callee: Node, list: SyntaxNode | undefined): Node {
    const children = list ? childrenOf(list) : [];
    const args: Node[] = [];
    const named: [string, Node][] = [];
    for (const part of indexOf(children, 'for') > 0 ? [children] : split(children, ',')) {
      if (part[1]?.name === 'AssignOp') named.push([this.nameOf(part[0]), this.item(part.slice(2))]);
      else if (this.textOf(part[0]) === '**') named.push(['**', this.lower(part[1])]);
      else args.push(this.item(part));
    }
    return make.call(callee, args, named);
  }

  private function(children: Nodes, body: Node, takesSelf = false): Node {
    const list = children.find((child) => child.name === 'ParamList');
    const parameters = split(list ? childrenOf(list) : [], ',').flatMap((part): Parameter[] => {
      if (part[0]?.name === 'VariableName')
        return [{ target: this.lower(part[0]), fallback: part[2] && this.lower(part[2]) }];
      return part.length > 1 ? [{ target: this.item(part) }] : [];
    });
    return { kind: 'function', parameters, body, takesSelf };
  }

  private takesSelf({ parent, from }: SyntaxNode): boolean {
    if (parent?.name !== 'DecoratedStatement') return parent?.parent?.name === 'ClassDefinition';
    return (
      parent.parent?.parent?.name === 'ClassDefinition' &&
      !this.source.slice(parent.from, from).includes('@staticmethod')
    );
  }

  private imports(node: SyntaxNode): Node {
    const statement = this.nameOf(node).replace(/#.*|[()\\]/g, ' ');
    const [, from, list = ''] =
      /^(?:from\s*([\w.\s]+?)\s*\b)?import\b(.*)/s.exec(statement.replace(/\.import/, '. import')) ?? [];
    return make.block(
      list.split(',').flatMap((entry): Node[] => {
        const [path = '', alias] = entry.trim().split(/\s+as\s+/);
        if (!path) return [];
        if (from === undefined) {
          const root = alias ? path : (path.split('.')[0] ?? path);
          return [
            { kind: 'module', name: path },
            make.assign(make.name(alias ?? root), { kind: 'module', name: root }),
          ];
        }
        const module: Node = { kind: 'module', name: from.trim(), everything: path === '*' };
        if (path === '*') return [module];
        const submodule: Node = { kind: 'module', name: module.name.replace(/\w$/, '$&.') + path };
        return [submodule, make.assign(make.name(alias ?? path), make.member(module, path))];
      }),
    );
  }

  private assignment(target: Node, value: Node): Node {
    return make.assign(target, value, !(target.kind === 'name' && this.globals.has(target.name)));
  }

  private conditional(nodes: Nodes): Node {
    const [keyword, test, body, ...rest] = nodes;
    if (!keyword) return make.empty;
    if (keyword.name === 'else') return this.lower(test);
    return { kind: 'if', test: this.lower(test), then: this.lower(body), otherwise: this.conditional(rest) };
  }

  private with(children: Nodes): Node {
    const entered = split(children.slice(1, -1), ',').map(([value, , alias]) =>
      alias ? this.assignment(this.lower(alias), this.lower(value)) : this.lower(value),
    );
    return make.block([...entered, this.lower(children.at(-1))]);
  }

  readonly lower = (node: SyntaxNode | undefined): Node => {
    switch (node?.name) {
      case undefined:
        return make.empty;
      case 'VariableName':
        return make.name(this.nameOf(node));
      case 'Number':
        return { kind: 'literal', value: Number(this.textOf(node)) };
      case 'Boolean':
      case 'None':
        return { kind: 'literal', value: node.name === 'None' ? null : this.textOf(node) === 'True' };
      case 'String':
      case 'FormatString':
        return this.string(node);
      case 'ImportStatement':
        return this.imports(node);
      case 'BreakStatement':
      case 'ContinueStatement':
        return { kind: 'leave' };
      default:
        return node?.firstChild ? this.compound(node, childrenOf(node)) : make.empty;
    }
  };

  private compound(node: SyntaxNode, children: Nodes): Node {
    const [first, second, third] = children;
    switch (node.name) {
      case 'Script':
      case 'Body':
      case 'StatementGroup':
      case 'AwaitExpression':
      case 'DecoratedStatement':
        return make.block(this.all(children));
      case 'ExpressionStatement':
      case 'ParenthesizedExpression':
        return this.sequence(children);
      case 'ContinuedString':
        return { kind: 'template', parts: this.all(children) };
      case 'TupleExpression':
      case 'ArrayExpression':
      case 'SetExpression':
        return { kind: 'list', items: split(children, ',').map(this.item) };
      case 'ComprehensionExpression':
      case 'ArrayComprehensionExpression':
      case 'SetComprehensionExpression':
      case 'DictionaryComprehensionExpression':
        return this.comprehension(children);
      case 'DictionaryExpression': {
        const entries = split(children, ',').map((part) =>
          part.length === 3
            ? ([this.lower(part[0]), this.lower(part[2])] as const)
            : ([this.item(part), make.empty] as const),
        );
        return { kind: 'record', entries };
      }
      case 'MemberExpression': {
        const object = this.lower(first);
        if (third?.name === 'PropertyName') return make.member(object, this.nameOf(third));
        const inside = second ? childrenOf(second) : [];
        if (inside.length === 1 && inside[0]?.name !== 'Slice')
          return { kind: 'member', object, key: this.lower(inside[0]) };
        const bounds = this.source.slice(first?.to, node.to).replace(/\s/g, '');
        return make.block([
          make.opaque(this.all(inside)),
          make.call(make.member(object, '__slice__'), [make.text(bounds)]),
        ]);
      }
      case 'CallExpression':
        return this.call(this.lower(first), second);
      case 'PrintStatement':
        return make.call(make.name('print'), [this.lower(second)]);
      case 'BinaryExpression': {
        const operands = [this.lower(first), this.lower(children.at(-1))];
        const symbol = children
          .slice(1, -1)
          .map((child) => this.textOf(child))
          .join(' ');
        return symbol === 'not in'
          ? make.operator('not', [make.operator('in', operands)])
          : make.operator(symbol, operands);
      }
      case 'UnaryExpression':
        if (second?.name === 'Number') return { kind: 'literal', value: Number(this.textOf(node)) };
        return make.operator(first?.name === 'not' ? 'not' : '?', [this.lower(second)]);
      case 'ConditionalExpression':
        return {
          kind: 'if',
          test: this.lower(third),
          then: this.lower(first),
          otherwise: this.lower(children[4]),
        };
      case 'LambdaExpression':
        return this.function(children, { kind: 'leave', value: this.lower(children.at(-1)) });
      case 'FunctionDefinition':
        return make.assign(
          this.lower(second),
          this.function(children, this.lower(children.at(-1)), this.takesSelf(node)),
        );
      case 'ClassDefinition': {
        const bases = this.all(third?.name === 'ArgList' ? childrenOf(third) : []);
        return make.assign(this.lower(second), { kind: 'class', bases, body: this.lower(children.at(-1)) });
      }
      case 'NamedExpression':
      case 'AssignStatement': {
        const sides = split(children, 'AssignOp').map((side) => this.sequence(side));
        return sides.reduceRight((value, target) => this.assignment(target, value));
      }
      case 'UpdateStatement': {
        const value = make.operator(this.textOf(second).slice(0, -1), [
          this.lower(first),
          this.sequence(children.slice(2)),
        ]);
        return this.assignment(this.lower(first), value);
      }
      case 'DeleteStatement':
        return make.block(
          this.all(children).map((part) =>
            part.kind === 'member' ? make.call(make.member(part.object, 'clear'), [part.key]) : part,
          ),
        );
      case 'ScopeStatement':
        for (const child of children) this.globals.add(this.nameOf(child));
        return make.empty;
      case 'ReturnStatement':
        return { kind: 'leave', value: this.sequence(children.slice(1)) };
      case 'YieldStatement':
      case 'YieldExpression': {
        const value: Node =
          second?.name === 'from'
            ? { kind: 'spread', value: this.lower(third) }
            : this.sequence(children.slice(1));
        return { kind: 'leave', value, yields: true };
      }
      case 'IfStatement':
        return this.conditional(children);
      case 'ForStatement': {
        const [at, end] = [indexOf(children, 'in'), indexOf(children, 'Body')];
        const [target, over] = [
          this.sequence(children.slice(1, at)),
          this.sequence(children.slice(at + 1, end)),
        ];
        const loop: Node = { kind: 'loop', target, over, body: this.lower(children[end]) };
        return make.block([loop, make.perhaps(this.lower(children[end + 2]))]);
      }
      case 'WhileStatement':
        return make.repeated(make.block(children.map((child) => make.perhaps(this.lower(child)))));
      case 'TryStatement':
      case 'MatchBody':
        return make.block(
          children.filter((child) => child.firstChild).map((child) => make.perhaps(this.lower(child))),
        );
      case 'WithStatement':
        return this.with(children);
      default:
        return make.opaque(this.all(children));
    }
  }
}

export function parsePython(source: string): Parsed {
  const plain = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const tree = parser.parse(plain);
  let damaged = tree.length < plain.length;
  for (const cursor = tree.cursor(); !damaged && cursor.next();) damaged = cursor.type.isError;
  return { root: new Lowering(plain).lower(tree.topNode), damaged };
}
