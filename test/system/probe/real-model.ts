import { modelFolder } from '../../../dev/language-models';
import { defaultModel } from '../../../src/probe/default-model';

let folder: Promise<string> | undefined;

/** The real model, downloaded on the first run. */
export const realModel = () => (folder ??= modelFolder(defaultModel));
