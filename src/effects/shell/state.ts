import { posix } from 'node:path';
import type { CompoundCommand, CompoundList, Redirected } from 'unbash';
import type { Surroundings } from '../../core/files';
import { namesSecret } from '../../core/secrets/names';
import { BudgetSpent } from '../trace';
import { derived, gap, stamp, type Value } from '../value';

interface Variable {
  /** More than one for an array. */
  readonly values: readonly Value[];
  readonly exported: boolean;
}

export type FunctionBody = CompoundCommand | Redirected | CompoundList;

/** One way that the shell may stand. It is never changed, so branches can share it. */
export interface State {
  readonly cwd: string;
  readonly variables: ReadonlyMap<string, Variable>;
  readonly functions: ReadonlyMap<string, FunctionBody>;
  /** `$0`, `$1` and so on. */
  readonly parameters: readonly Value[];
  /** What `set` and `shopt` turned on. */
  readonly options: ReadonlySet<string>;
}

const mostNames = 1000;
const mostStates = 8;
const nothing = new Map<string, never>();
const noOptions = new Set<string>();

export function initialState(cwd: string): State {
  return { cwd, variables: nothing, functions: nothing, parameters: [{ text: 'bash' }], options: noOptions };
}

/** What a new shell process gets from this one. */
export function inheritedState(state: State, parameters?: readonly Value[]): State {
  const fresh = initialState(state.cwd);
  const variables = new Map([...state.variables].filter(([, variable]) => variable.exported));
  const functions = new Map([...state.functions].filter(([name]) => variables.has(`function ${name}`)));
  return { ...fresh, variables, functions, parameters: parameters ?? fresh.parameters };
}

export function assign(state: State, name: string, values: readonly Value[], exported = false): State {
  if (state.variables.size > mostNames) throw new BudgetSpent();
  const stays = state.variables.get(name)?.exported ?? (name === 'HOME' || name === 'PATH');
  const variable = { values, exported: exported || stays || state.options.has('allexport') };
  return { ...state, variables: new Map(state.variables).set(name, variable) };
}

export function define(state: State, name: string, body: FunctionBody): State {
  if (state.functions.size > mostNames) throw new BudgetSpent();
  return { ...state, functions: new Map(state.functions).set(name, body) };
}

export function withOption(state: State, option: string, on: boolean): State {
  const options = new Set(state.options);
  if (on) options.add(option);
  else options.delete(option);
  return { ...state, options };
}

/** A variable that the call did not set, and that the agent's shell may or may not have. */
export function ambient(name: string, state: State, where: Surroundings): Value {
  const { home, leewayHome, temporaryFolders } = where.machine;
  switch (name) {
    case 'HOME':
    case 'USERPROFILE':
      return { text: home };
    case 'PWD':
      return { text: state.cwd };
    case 'USER':
    case 'LOGNAME':
      return { text: posix.basename(home) };
    case 'SHELL':
    case 'BASH':
      return { text: '/bin/bash' };
    case 'IFS':
      return { text: ' \t\n' };
    case 'BASH_SOURCE':
      return state.parameters[0] ?? { text: gap };
    case 'LEEWAY_HOME':
      return { text: leewayHome };
    case 'TMPDIR':
      return { text: temporaryFolders[0] ?? '/tmp', ifUnset: '' };
    case 'XDG_CONFIG_HOME':
      return { text: `${home}/.config`, ifUnset: '' };
    case 'CODEX_HOME':
      return { text: `${home}/.codex`, ifUnset: '' };
    case 'CLAUDE_CONFIG_DIR':
      return { text: `${home}/.claude`, ifUnset: '' };
    case 'CLAUDE_PROJECT_DIR':
      return { text: where.root, ifUnset: '' };
    case 'PATH':
      return { text: gap };
  }
  if (/^(?:[$?!#-]|RANDOM|SECONDS|LINENO|E?UID|PPID|BASHPID|PIPESTATUS|EPOCHSECONDS)$/.test(name))
    return { text: stamp };
  return {
    text: gap,
    ifUnset: '',
    ...(namesSecret(name) && name === name.toUpperCase() && { secret: `$${name}` }),
  };
}

/** The states without repeats. Past a limit, those in one folder are merged, and then all are. */
export function distinct(...lists: readonly (readonly State[])[]): readonly State[] {
  const states: State[] = [];
  for (const list of lists) for (const state of list) if (!states.includes(state)) states.push(state);
  if (states.length <= mostStates) return states;
  const folders = [...new Set(states.map((state) => state.cwd))];
  if (folders.length > mostStates / 2) return [merged(states)];
  return folders.map((folder) => merged(states.filter((state) => state.cwd === folder)));
}

/** One state that covers them all: whatever differs is unknown. */
export function merged(states: readonly State[]): State {
  return states.reduce((first, second) => {
    if (first === second) return first;
    const variables = new Map(first.variables);
    for (const name of new Set([...first.variables.keys(), ...second.variables.keys()])) {
      const [one, other] = [first.variables.get(name), second.variables.get(name)];
      if (one !== other) variables.set(name, either(one, other));
    }
    const same = first.parameters === second.parameters;
    return {
      cwd: first.cwd === second.cwd ? first.cwd : `/${gap}`,
      variables,
      functions: new Map([...first.functions].filter(([name, body]) => second.functions.get(name) === body)),
      parameters: same
        ? first.parameters
        : first.parameters.map((value, index) => (index ? derived(gap, value) : value)),
      options: new Set([...first.options].filter((option) => second.options.has(option))),
    };
  });
}

function either(one: Variable | undefined, other: Variable | undefined): Variable {
  const values = [...(one?.values ?? []), ...(other?.values ?? [])];
  const exported = Boolean(one?.exported && other?.exported);
  const [first] = values;
  if (one && other && values.length === 2 && first?.text === values[1]?.text && first) {
    return { values: [{ ...first, ...derived(first.text, ...values) }], exported };
  }
  const isNumber = values.every((value) => value.text === stamp || /^\d+$/.test(value.text));
  return { values: [derived(isNumber ? stamp : gap, ...values)], exported };
}
