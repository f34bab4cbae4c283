import type { Scenario } from '../processors/scenario/scenario.ts';
import { type Access, Database } from './database.ts';
import { Feeds } from './feeds.ts';
import { History } from './history.ts';
import { Horizons } from './horizons.ts';
import { Inputs } from './inputs.ts';
import { Queries } from './queries.ts';
import { Results } from './results.ts';

/** One database, by subject. */
export class Store {
  /** Whether replay writes what `history`, `fix` and `quota` answer from. A scratch database pays for it only if asked. */
  readonly keepsHistory: boolean;
  readonly db: Database;
  readonly history: History;
  readonly inputs: Inputs;
  readonly results: Results;
  readonly queries: Queries;
  readonly feeds: Feeds;
  readonly horizons: Horizons;

  /** @param source Lends its history and inputs, so that a replay can be tried without writing to it. */
  constructor(access: Access, source?: Store) {
    this.keepsHistory = access.mode !== 'scratch' || access.keepsHistory === true;
    this.db = new Database(access);
    this.history = source?.history ?? new History(this.db);
    this.inputs = source?.inputs ?? new Inputs(this.db);
    this.results = new Results(this.db);
    this.queries = new Queries(this.db);
    this.feeds = new Feeds(this.db);
    this.horizons = new Horizons(this.db);
  }

  /** Adds or replaces a scenario. What a replaced one had found goes with it. */
  putScenario(scenario: Scenario): void {
    this.db.transaction(() => this.inputs.putScenario(scenario) && this.results.forget(scenario.name));
  }

  removeScenario(name: string): boolean {
    return this.db.transaction(() => {
      this.results.forget(name);
      return this.inputs.removeScenario(name);
    });
  }

  close(): void {
    this.db.close();
  }
}
