export * from '../../src/core/statistics';
export * from './bootstrap';
export * from './confusion';
export * from './labelled';
export * from './paired';
export * from './plot';
export * from './report';
export * from './tf-idf';
