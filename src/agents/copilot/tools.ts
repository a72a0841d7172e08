import { toolReader } from '../tools';
import { cliTools, toolsUnderClaudeNames } from './cli-tools';
import { editorTools } from './editor-tools';

export const useCopilotTool = toolReader({ ...toolsUnderClaudeNames, ...editorTools, ...cliTools });
