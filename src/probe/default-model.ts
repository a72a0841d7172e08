import type { PinnedModel } from './download';

export const defaultChecksum = '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c';

/** The model that `models/probe.json` was fitted to. */
export const defaultModel: PinnedModel = {
  repository: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
  files: [
    {
      name: 'config.json',
      bytes: 861,
      sha256: '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a',
    },
    {
      name: 'tokenizer.json',
      bytes: 2_104_556,
      sha256: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c',
    },
    {
      name: 'model.safetensors',
      bytes: 269_060_552,
      sha256: defaultChecksum,
    },
  ],
};
