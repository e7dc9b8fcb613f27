/** Chance that is the same on every run: the Park-Miller generator. */
export class Dice {
  constructor(private state: number) {}

  below(limit: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state % limit;
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick(items: readonly string[]): string {
    return items[this.below(items.length)] ?? '';
  }

  several(least: number, most: number, make: () => string): string[] {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }
}
