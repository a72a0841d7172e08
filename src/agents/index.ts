export { readRecordings } from './recordings';
