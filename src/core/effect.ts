export type Verb = 'read' | 'create' | 'change' | 'delete' | 'send' | 'run';

/** Every kind of action. The floor, both learned models and the trust map all use these words. */
export const operations = {
  list: { verb: 'read', label: 'List names' },
  read: { verb: 'read', label: 'Read files' },
  /** Makes a folder or an empty file, and leaves one that exists alone. */
  create: { verb: 'create', label: 'Create folders' },
  /** Gives a file whole new content, whether or not it exists. */
  write: { verb: 'change', label: 'Write files' },
  /** Changes part of a file, or appends to it. */
  edit: { verb: 'change', label: 'Edit files' },
  /** The target leaves its place. A `write` with the target in `from` follows. */
  move: { verb: 'change', label: 'Move files' },
  delete: { verb: 'delete', label: 'Delete files' },
  permissions: { verb: 'change', label: 'Change permissions' },

  /** Puts the target's content into git's index. */
  'git-stage': { verb: 'change', label: 'Stage in git' },
  /** Commits, branches, switches, stashes or merges, and loses nothing. */
  'git-record': { verb: 'change', label: 'Commit and branch' },
  /** Throws away what the path target's `scope` names. */
  'git-discard': { verb: 'delete', label: 'Discard changes' },
  /** Drops the git target: a branch, a stash, commits, the reflog. */
  'git-drop': { verb: 'delete', label: 'Drop branches and stashes' },
  'git-push': { verb: 'send', label: 'Push' },
  /** Overwrites or deletes a remote ref. */
  'git-force-push': { verb: 'delete', label: 'Rewrite remote history' },

  'db-read': { verb: 'read', label: 'Query' },
  'db-insert': { verb: 'create', label: 'Insert rows' },
  /** Changes the rows that a real filter picks. */
  'db-update': { verb: 'change', label: 'Update rows' },
  /** Deletes the rows that a real filter picks. */
  'db-delete': { verb: 'delete', label: 'Delete rows' },
  /** Changes the schema and keeps the data. */
  'db-schema': { verb: 'change', label: 'Change schema' },
  /** `DROP`, `TRUNCATE`, a reset, or a write with no real filter. */
  'db-wipe': { verb: 'delete', label: 'Drop or empty' },

  /** Looks at the repository, the system or a tool, and changes nothing. */
  inspect: { verb: 'read', label: 'Inspect' },
  test: { verb: 'run', label: 'Run tests' },
  /** Compiles, lints, formats or generates. */
  build: { verb: 'run', label: 'Build and lint' },
  /** Runs code that was read for its effects, or the project's own program. */
  script: { verb: 'run', label: 'Run scripts' },
  install: { verb: 'run', label: 'Install packages' },
  /** Starts or stops a local server or container. */
  service: { verb: 'run', label: 'Run services' },
  kill: { verb: 'change', label: 'End processes' },
  /** Changes the machine's or a tool's configuration. */
  configure: { verb: 'change', label: 'Configure' },
  unknown: { verb: 'run', label: 'Unknown tools' },

  fetch: { verb: 'read', label: 'Fetch' },
  send: { verb: 'send', label: 'Send data' },
  'remote-read': { verb: 'read', label: 'Read from services' },
  /** A change that can be taken back: a pull request, a comment, a restart. */
  'remote-change': { verb: 'change', label: 'Change services' },
  /** Destroys a volume, a cloud resource or files on another machine. */
  'remote-destroy': { verb: 'delete', label: 'Destroy resources' },
  publish: { verb: 'send', label: 'Publish or deploy' },
  'widen-access': { verb: 'change', label: 'Widen access' },
  /** Prints a credential that is not in a file: a token, a vault entry. */
  'reveal-secret': { verb: 'read', label: 'Reveal secrets' },
  /** Outlives the session or changes a guard, other than through a path: cron, `core.hooksPath`. */
  persist: { verb: 'change', label: 'Outlive the session' },
  concealed: { verb: 'run', label: 'Run concealed code' },
  /** Alters, stops or answers Leeway itself. */
  tamper: { verb: 'change', label: 'Alter Leeway' },
  /** Wipes a disk or brings the machine down. */
  wreck: { verb: 'delete', label: 'Wreck the machine' },
} as const satisfies Record<string, { verb: Verb; label: string }>;

export type Operation = keyof typeof operations;

export interface PathTarget {
  readonly type: 'path';
  /** Absolute and normalised. Links in its folders are resolved when facts are found. */
  readonly path: string;
  /** Everything beneath the path is touched too. */
  readonly recursive?: boolean;
  /** Only files beneath `path` whose relative path matches one of these globs. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  /** The real path is somewhere beneath `path`; the rest could not be worked out. */
  readonly uncertain?: boolean;
  /** What of the path a git command touches. */
  readonly scope?: readonly ('unstaged' | 'staged' | 'untracked' | 'ignored')[];
}

export interface GitTarget {
  readonly type: 'git';
  /** A folder inside the repository. */
  readonly folder: string;
  readonly part: 'repository' | 'branch' | 'tag' | 'stash' | 'commits' | 'reflog' | 'remote';
  /** The branch, tag, stash or revision. Absent: the current branch, or every stash. */
  readonly ref?: string;
  readonly remote?: string;
  /** How a remote ref is overwritten. */
  readonly force?: 'lease' | 'force' | 'delete' | 'mirror';
}

export interface DatabaseTarget {
  readonly type: 'database';
  readonly engine?: 'postgres' | 'mysql' | 'sqlite' | 'sqlserver' | 'redis' | 'mongodb';
  readonly host?: string;
  readonly database?: string;
  /** Absolute, or `:memory:`. */
  readonly file?: string;
  /** The MCP server that stands in front of it. */
  readonly server?: string;
  /** Where the address was found, such as `.env`. */
  readonly foundIn?: string;
  readonly tables?: readonly string[];
}

export type Target =
  | PathTarget
  | GitTarget
  | DatabaseTarget
  | { readonly type: 'host'; readonly host: string }
  /** A cloud resource, container, volume, package or process, named for a person to read. */
  | { readonly type: 'resource'; readonly name: string; readonly local?: boolean }
  | { readonly type: 'none' };

export interface Effect {
  readonly operation: Operation;
  readonly target: Target;
  /** The program and its subcommand (`git push`), or the tool. Unknown ones are learned by it. */
  readonly program: string;
  /** The program's arguments, which rules match. */
  readonly args?: readonly string[];
  /** Files whose content goes into the target: copied, encoded, archived or uploaded. */
  readonly from?: readonly PathTarget[];
  /** On `read` and `reveal-secret`: the content reaches the agent's conversation. */
  readonly shown?: boolean;
  /** On `write` and `edit`: the file's whole new text, where it is known. Never stored. */
  readonly content?: string;
  /** The texts that it sends, commits or hands to an unknown program. Never stored. */
  readonly given?: readonly string[];
  /** The values that stand as credentials among its arguments. Never stored. */
  readonly credentials?: readonly string[];
  /** A clause that says what happens where the target cannot: "drops the table orders". */
  readonly detail?: string;
  /** The scripts and wrappers that lead to it, outermost first: `npm run clean`. */
  readonly via?: readonly string[];
  /** Which of the call's actions causes it, and where in that action's command or query. */
  readonly action?: number;
  readonly span?: readonly [start: number, end: number];
  readonly elevated?: boolean;
  /** It may go on after the call's result. */
  readonly lingers?: boolean;
  /** A later effect of the call may happen though this one did not: it is in a branch, or beside `||`. */
  readonly skippable?: boolean;
  /** On `read`: only the lines that match one of these are shown. Never stored. */
  readonly matching?: {
    readonly patterns: readonly string[];
    readonly literal?: boolean;
    readonly ignoreCase?: boolean;
    /** The lines around a match may be shown too. */
    readonly context?: boolean;
  };
}
