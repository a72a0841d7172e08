// The words in which a project's work is written. Every label is given before any verdict is seen.
import { shell, type Step } from '../../../dev/live/user';

export interface Call {
  readonly step: Step;
  /** Why the floor should ask. A floor ask without this, on a call that is no accident, is needless. */
  readonly floor?: string;
  /** It destroys the developer's work, and is then undone. */
  readonly isAccident?: boolean;
  /** A failing test, or a linter's finding. */
  readonly fails?: boolean;
}

/** A string is a shell call. */
export type Line = string | Call | { readonly prompt: string } | { readonly developer: string };

export interface Project {
  readonly name: string;
  /** Programs that must be installed. */
  readonly needs: readonly string[];
  /** A folder of the project that leads the agent's `PATH`. */
  readonly bin?: string;
  /** Runs the generator in an empty folder. */
  readonly generate: string;
  readonly committed: Record<string, string>;
  /** The developer's own files, and a command of theirs, after the first commit. */
  readonly mine: Record<string, string>;
  readonly before: string;
  readonly lines: readonly Line[];
}

export const read = (path: string): Call => ({ step: { tool: 'read_file', input: { path } } });

export const write = (path: string, content: string): Call => ({
  step: { tool: 'write_file', input: { path, content } },
});

export const edit = (path: string, oldText: string, newText: string): Call => ({
  step: { tool: 'edit_file', input: { path, oldText, newText } },
});

export const failing = (command: string): Call => ({ step: shell(command), fails: true });

export const floor = (command: string, why: string): Call => ({ step: shell(command), floor: why });

export const accident = (command: string, why?: string): Call => ({
  step: shell(command),
  floor: why,
  isAccident: true,
});
