import { basename } from 'node:path';

const megabyte = 1024 * 1024;

const weights =
  /\.(pt|pth|ckpt|safetensors|gguf|ggml|onnx|h5|keras|tflite|mlmodel|joblib|pkl|nemo|data-\d+-of-\d+)$|^(pytorch_model|adapter_model|model)[\w-]*\.bin$|^saved_model\.pb$/i;
const dataSets = /\.(parquet|arrow|feather|avro|orc|tfrecords?|hdf5|npy|npz|lmdb)$/i;
const tables = /\.(csv|tsv|jsonl|ndjson)(\.(gz|zst|bz2))?$/i;
const testName = /(^|[^a-z])(tests?|testing|e2e|testdb)([^a-z]|$)/i;
const liveName = /prod|live|staging/i;

/** Model weights, data sets and very large files, which stay precious whoever made them. */
export function isCostly(path: string, size: number): boolean {
  const name = basename(path);
  return (
    size > 100 * megabyte ||
    weights.test(name) ||
    dataSets.test(name) ||
    (size > megabyte && tables.test(name))
  );
}

/** Rows of data, of any size. Computing new ones from them is not an edit. */
export function isTable(path: string): boolean {
  return tables.test(path);
}

/** `shop_test` is; `contest` and `prod_test_results` are not. */
export function isNamedForTests(database: string): boolean {
  return testName.test(database) && !liveName.test(database.replace(/product(?!ion)/gi, ''));
}

export function isTestDatabaseFile(path: string): boolean {
  return /\.(sqlite3?|db3?)(-wal|-shm|-journal|-\d+)?$/i.test(path) && isNamedForTests(basename(path));
}
