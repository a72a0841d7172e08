import { mkdirSync, writeFileSync } from 'node:fs';
import * as z from 'zod';
import { repositorySettingsSchema, settingsSchema } from '../src/core/settings';
import { exportedAnswerSchema } from '../src/store/record-schema';

const schemas = {
  settings: settingsSchema,
  repository: repositorySettingsSchema,
  feedback: exportedAnswerSchema,
};

/** The published JSON Schemas come from the schemas that Leeway itself checks with. */
export function writeSchemas(): void {
  mkdirSync('schemas', { recursive: true });
  for (const [name, schema] of Object.entries(schemas)) {
    const json = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
    writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(json, null, 2)}\n`);
  }
}
