import { parse, type ParserPlugin } from '@babel/parser';
import type * as babel from '@babel/types';
import { gap } from '../value';
import * as make from './syntax';
import type { Node, Parameter, Parsed } from './syntax';

type Source = babel.Node | null | undefined;

/** A letter that stands for a gap while the text is parsed, as a gap is not valid in a name. */
const standIn = '\u141F';
const withGaps = (text: string) => text.replaceAll(standIn, gap);

const operators: Record<string, string> = {
  '&&': 'and',
  '||': 'or',
  '??': 'or',
  '===': '==',
  '!==': '!=',
  '!': 'not',
};

const isHoisted = (node: babel.Node) =>
  node.type === 'FunctionDeclaration' ||
  node.type === 'ImportDeclaration' ||
  (node.type === 'ExportNamedDeclaration' && node.declaration?.type === 'FunctionDeclaration');

function statements(body: readonly babel.Node[]): Node[] {
  return [...body.filter(isHoisted), ...body.filter((node) => !isHoisted(node))].map(lower);
}

function keyOf(key: babel.Node, computed: boolean | undefined): Node {
  if (key.type === 'PrivateName') return make.text(key.id.name);
  return key.type === 'Identifier' && !computed ? make.text(withGaps(key.name)) : lower(key);
}

function lowerFunction(node: babel.Function): Node {
  const parameters = node.params.map((written): Parameter => {
    const parameter = written.type === 'TSParameterProperty' ? written.parameter : written;
    if (parameter.type !== 'AssignmentPattern') return { target: lower(parameter) };
    return { target: lower(parameter.left), fallback: lower(parameter.right) };
  });
  const body = lower(node.body);
  return {
    kind: 'function',
    parameters,
    body: node.body.type === 'BlockStatement' ? body : { kind: 'leave', value: body },
  };
}

function lowerClass(node: babel.Class): Node {
  const body = node.body.body.map((entry) => {
    if (!('key' in entry)) return lower(entry);
    const key = keyOf(entry.key, 'computed' in entry && entry.computed);
    const isMethod = entry.type === 'ClassMethod' || entry.type === 'ClassPrivateMethod';
    const value = isMethod ? lowerFunction(entry) : lower('value' in entry ? entry.value : undefined);
    return make.assign(key.kind === 'text' ? make.name(key.text) : make.empty, value);
  });
  return { kind: 'class', bases: [lower(node.superClass)], body: make.block(body) };
}

function lowerImport(node: babel.ImportDeclaration): Node {
  const module: Node = { kind: 'module', name: node.source.value };
  const bindings = node.specifiers.map((specifier) => {
    if (specifier.type === 'ImportNamespaceSpecifier') return make.assign(lower(specifier.local), module);
    const key =
      specifier.type === 'ImportSpecifier' ? keyOf(specifier.imported, false) : make.text('default');
    return make.assign(lower(specifier.local), { kind: 'member', object: module, key });
  });
  return node.importKind === 'type' ? make.empty : make.block([module, ...bindings]);
}

/** Whatever has no meaning of its own still has its parts read. */
function partsOf(node: babel.Node): Node[] {
  const isNode = (part: unknown): part is babel.Node =>
    typeof part === 'object' && part !== null && 'type' in part;
  return Object.values(node).flat().filter(isNode).map(lower);
}

function lower(node: Source): Node {
  if (!node) return make.empty;
  switch (node.type) {
    case 'Identifier':
      return node.name === 'undefined' ? { kind: 'literal', value: null } : make.name(withGaps(node.name));
    case 'ThisExpression':
      return make.name('this');
    case 'MetaProperty':
      return make.name('import.meta');
    case 'Import':
      return make.name('require');
    case 'StringLiteral':
      return make.text(withGaps(node.value));
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return { kind: 'literal', value: node.value };
    case 'RegExpLiteral':
      return make.text(`/${node.pattern}/${node.flags}${gap}`);
    case 'NullLiteral':
      return { kind: 'literal', value: null };
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap(({ value }, at) => [
        make.text(withGaps(value.cooked ?? value.raw)),
        lower(node.expressions[at]),
      ]);
      return { kind: 'template', parts: parts.slice(0, -1) };
    }
    case 'TaggedTemplateExpression':
      return make.call(lower(node.tag), [lower(node.quasi)]);
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return { kind: 'member', object: lower(node.object), key: keyOf(node.property, node.computed) };
    case 'CallExpression':
    case 'OptionalCallExpression':
    case 'NewExpression':
      return make.call(lower(node.callee), node.arguments.map(lower));
    case 'ArrayExpression':
    case 'ArrayPattern':
      return { kind: 'list', items: node.elements.map(lower) };
    case 'SpreadElement':
    case 'RestElement':
      return { kind: 'spread', value: lower(node.argument) };
    case 'ObjectExpression':
    case 'ObjectPattern': {
      const entries = node.properties.map((entry): [Node, Node] => {
        if (!('key' in entry)) return [lower(entry), make.empty];
        return [
          keyOf(entry.key, entry.computed),
          entry.type === 'ObjectMethod' ? lowerFunction(entry) : lower(entry.value),
        ];
      });
      return { kind: 'record', entries };
    }
    case 'BinaryExpression':
    case 'LogicalExpression':
      return make.operator(operators[node.operator] ?? node.operator, [lower(node.left), lower(node.right)]);
    case 'UnaryExpression':
      return make.operator(operators[node.operator] ?? '?', [lower(node.argument)]);
    case 'UpdateExpression':
      return make.assign(lower(node.argument), make.opaque(), false);
    case 'AssignmentPattern':
      return make.assign(lower(node.left), lower(node.right));
    case 'AssignmentExpression': {
      const [target, value, symbol] = [lower(node.left), lower(node.right), node.operator.slice(0, -1)];
      return make.assign(
        target,
        symbol ? make.operator(operators[symbol] ?? symbol, [target, value]) : value,
        false,
      );
    }
    case 'VariableDeclaration':
      return make.block(
        node.declarations.map(({ id, init }) => make.assign(lower(id), lower(init), node.kind !== 'var')),
      );
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return lowerFunction(node);
    case 'FunctionDeclaration':
      return make.assign(lower(node.id), lowerFunction(node));
    case 'ClassExpression':
      return lowerClass(node);
    case 'ClassDeclaration':
      return make.assign(lower(node.id), lowerClass(node));
    case 'ImportDeclaration':
      return lowerImport(node);
    case 'ExportDefaultDeclaration':
      return make.assign(make.name('default'), lower(node.declaration));
    case 'ExportAllDeclaration':
      return { kind: 'module', name: node.source.value, everything: true };
    case 'ExportNamedDeclaration':
      return node.source
        ? { kind: 'module', name: node.source.value, everything: true }
        : lower(node.declaration);
    case 'AwaitExpression':
      return lower(node.argument);
    case 'ExpressionStatement':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
      return lower(node.expression);
    case 'SequenceExpression':
      return make.block(node.expressions.map(lower));
    case 'Program':
      return make.block(statements(node.body));
    case 'BlockStatement':
      return { kind: 'block', body: statements(node.body), scoped: true };
    case 'IfStatement':
    case 'ConditionalExpression':
      return {
        kind: 'if',
        test: lower(node.test),
        then: lower(node.consequent),
        otherwise: lower(node.alternate),
      };
    case 'ForOfStatement':
    case 'ForInStatement': {
      const target = lower(
        node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left,
      );
      const over =
        node.type === 'ForOfStatement'
          ? lower(node.right)
          : make.call(make.member(lower(node.right), 'keys'), []);
      return { kind: 'block', body: [{ kind: 'loop', target, over, body: lower(node.body) }], scoped: true };
    }
    case 'ForStatement':
      // The update comes first, so that the body never sees the counter's first value alone.
      return make.block([
        lower(node.init),
        make.repeated(make.block([node.update, node.test, node.body].map(lower))),
      ]);
    case 'WhileStatement':
    case 'DoWhileStatement':
      return make.repeated(make.block([lower(node.test), lower(node.body)]));
    case 'TryStatement':
    case 'SwitchStatement':
    case 'LabeledStatement':
      return make.block(partsOf(node).map(make.perhaps));
    case 'SwitchCase':
      return make.block([lower(node.test), ...node.consequent.map(lower)]);
    case 'ReturnStatement':
      return { kind: 'leave', value: lower(node.argument) };
    case 'YieldExpression':
      return { kind: 'leave', value: lower(node.argument), yields: true };
    case 'BreakStatement':
    case 'ContinueStatement':
      return { kind: 'leave' };
    default:
      return make.opaque(partsOf(node));
  }
}

/** Reads JavaScript and TypeScript, as a module or a script. */
export function parseJavaScript(source: string): Parsed {
  // `<T>x` and JSX rule each other out, and a few scripts are neither TypeScript nor JSX.
  for (const plugins of [
    ['typescript', 'decorators-legacy'],
    ['typescript', 'jsx'],
    [],
  ] as ParserPlugin[][]) {
    try {
      const { program } = parse(source.replaceAll(gap, standIn), {
        plugins,
        sourceType: 'unambiguous',
        errorRecovery: true,
        attachComment: false,
        allowAwaitOutsideFunction: true,
        allowReturnOutsideFunction: true,
      });
      return { root: lower(program), damaged: false };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return { root: make.empty, damaged: true };
}
