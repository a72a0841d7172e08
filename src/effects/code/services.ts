import { operationNamed, wordsIn } from '../mcp/names';
import { gap } from '../value';
import type { Call } from './library';
import { madeFrom } from './things';

/** Libraries whose methods act on a service, and are named for what they do. */
export const serviceClients =
  /^(boto3|botocore|google\.cloud|azure|kubernetes|docker|github|gitlab|huggingface_hub|wandb|mlflow|stripe|firebase.admin|s3fs|gcsfs|aws-sdk|@aws-sdk|@google-cloud|@azure|@octokit|@kubernetes|dockerode|Aws|Stripe)\b/;

/** Records a call through a cloud's or a service's library. */
export function callService({ callee, run, everything, script }: Call): void {
  const { name = '', key = '' } = callee;
  const client = serviceClients.exec(name)?.[0];
  const uploads = /^(push_to_hub|upload_(file|folder|large_folder))$/.test(key);
  if (!client && key !== 'push_to_hub') return;
  const isPublic = uploads && !/^(boto|google|azure)/.test(name);
  const words = wordsIn(key);
  const operation = isPublic
    ? 'publish'
    : (operationNamed(words) ??
      (/^(put|upload|create|update)$/.test(words[0] ?? '') ? 'remote-change' : undefined));
  if (!operation || /^(log|set)/.test(key)) return;
  const [source] = everything;
  const { from } = madeFrom(
    gap,
    ...everything,
    uploads && client && source ? script.files.read(source, run) : undefined,
  );
  run.emit(
    operation,
    { type: 'resource', name: client ?? 'the model hub' },
    { from, detail: `calls ${key} on ${client ?? 'the model hub'}` },
  );
}
