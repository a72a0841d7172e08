import { condaProgram, findOnPath } from '../../../dev/tools';

/** Python's standard library has what Node 20 lacks: SQLite, and a terminal for a child process. */
export const python3 = () => findOnPath('python3') ?? condaProgram('python', 'python=3.12', 'python3');
