import assert from 'node:assert/strict';
import { Project } from '../../dev/cases/projects';
import { scenarios } from '../../eval/trust/scenarios';
import { scratchFolder } from '../../dev/scratch';

describe('trust through replay', () => {
  let project: Project;
  before(async () => (project = await Project.build('shop', scratchFolder())));

  for (const [name, scenario] of Object.entries(scenarios)) {
    it(name, async () => {
      const { holds, seen } = await scenario(project);
      assert.ok(holds, seen);
    });
  }
});
