import { type Bench, fromRoot } from './bench.ts';

export const PEER_PROGRAMS = ['go', 'duckdb'];

/** The command lines of the two peers, for an uncompressed log. */
export function peersOn(log: string, bench: Bench) {
  const setLog = `SET VARIABLE log = '${log.replaceAll("'", "''")}'`;
  return {
    Go: [bench.goProgram('.'), log],
    DuckDB: ['duckdb', '-bail', '-cmd', setLog, '-f', fromRoot('bench/duckdb.sql')],
  };
}
