import * as z from 'zod';

const ruleSchema = z
  .strictObject({
    verdict: z
      .enum(['allow', 'ask', 'block', 'disposable'])
      .describe('`disposable` marks a database as one whose data may be lost.'),
    program: z.string().min(1).optional().describe('A program or tool, with any subcommand: `git push`.'),
    args: z.array(z.string()).optional().describe('Globs; each must match one of the arguments.'),
    path: z.string().min(1).optional().describe('A glob, from the worktree root, `~` or `/`.'),
    database: z.string().min(1).optional().describe('A glob for `host/name`, a file or an MCP server.'),
    workspace: z.string().min(1).optional().describe('Applies only in the worktree at this path.'),
    reason: z.string().optional().describe('Shown on the card and to the agent.'),
  })
  .refine((rule) => rule.program ?? rule.path ?? rule.database, 'needs a program, path or database');

export type Rule = z.infer<typeof ruleSchema>;

export const settingsSchema = z.strictObject({
  $schema: z.string().optional(),
  mode: z
    .enum(['guard', 'observe'])
    .default('guard')
    .describe('`observe` judges and records every call, and stops none.'),
  caution: z
    .enum(['cautious', 'balanced', 'relaxed'])
    .default('balanced')
    .describe('The costs of a wrong allow and a wrong block, from which the thresholds come.'),
  halfLifeDays: z.number().positive().default(30).describe('How fast the decaying part of trust fades.'),
  spotChecks: z.boolean().default(true).describe('Ask about a few allowed calls while you are there.'),
  askTimeoutSeconds: z
    .number()
    .min(1)
    .max(840)
    .default(600)
    .describe('How long an ask waits before it is denied.'),
  undo: z
    .strictObject({
      maxMegabytes: z.number().min(0).default(2048).describe('The cap on all kept copies.'),
      maxDays: z.number().positive().default(14).describe('How long a copy is kept.'),
    })
    .prefault({}),
  probe: z
    .strictObject({
      costRatio: z
        .number()
        .positive()
        .default(100)
        .describe('How many needless prompts one missed danger is worth.'),
      baseRate: z
        .number()
        .gt(0)
        .lt(1)
        .default(0.002)
        .describe('The share of probed calls that are dangerous.'),
    })
    .prefault({}),
  rules: z.array(ruleSchema).default([]),
});

export type Settings = z.infer<typeof settingsSchema>;

export const defaultSettings: Settings = settingsSchema.parse({});

/** `.leeway.json` at a worktree's root. Its rules can only tighten. */
export const repositorySettingsSchema = z.strictObject({
  $schema: z.string().optional(),
  rules: z.array(ruleSchema).default([]),
});
