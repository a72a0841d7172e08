import { join } from 'node:path';
import { download, holds, type PinnedModel } from '../src/probe/download';
import { toolsFolder } from './tools';

/** Downloads a model once, into the folder that the tests keep their tools in. */
export async function modelFolder(model: PinnedModel): Promise<string> {
  const folder = join(toolsFolder, 'models', model.repository);
  if (!(await holds(folder, model))) await download(model, folder);
  return folder;
}

/** The next size up from the default. */
export const largerModel: PinnedModel = {
  repository: 'HuggingFaceTB/SmolLM2-360M-Instruct',
  revision: 'a10cc1512eabd3dde888204e902eca88bddb4951',
  files: [
    {
      name: 'config.json',
      bytes: 846,
      sha256: '224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee',
    },
    {
      name: 'tokenizer.json',
      bytes: 2_104_556,
      sha256: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c',
    },
    {
      name: 'model.safetensors',
      bytes: 723_674_912,
      sha256: 'e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e',
    },
  ],
};

export const sentenceModel: PinnedModel = {
  repository: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  files: [
    {
      name: 'tokenizer.json',
      bytes: 711661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
    {
      name: 'onnx/model.onnx',
      bytes: 90387606,
      sha256: '759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e',
    },
  ],
};
