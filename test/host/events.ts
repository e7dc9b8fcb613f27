import type * as Api from 'obsidian';
import { reportUncaught } from './activity';
import { Strict, type Modelled } from './strict';

type Callback = (...data: never[]) => unknown;

export class Subscription implements Api.EventRef {
  constructor(
    readonly source: Events,
    readonly name: string,
    readonly callback: Callback,
    readonly context: unknown,
  ) {}
}

export class Events extends Strict implements Modelled<Api.Events> {
  #subscriptions: Subscription[] = [];

  on(name: string, callback: Callback, context?: unknown): Api.EventRef {
    const subscription = new Subscription(this, name, callback, context);
    this.#subscriptions = [...this.#subscriptions, subscription];
    return subscription;
  }

  off(name: string, callback: Callback): void {
    this.#subscriptions = this.#subscriptions.filter(
      (each) => each.name !== name || each.callback !== callback,
    );
  }

  offref(ref: Api.EventRef): void {
    this.#subscriptions = this.#subscriptions.filter((each) => each !== ref);
  }

  trigger(name: string, ...data: unknown[]): void {
    for (const subscription of this.#subscriptions) {
      if (subscription.name !== name) continue;
      try {
        Reflect.apply(subscription.callback, subscription.context, data);
      } catch (error) {
        reportUncaught(error);
      }
    }
  }
}
