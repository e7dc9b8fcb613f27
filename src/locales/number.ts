/** Groups a whole number's digits in threes. `toLocaleString` is avoided, because its first call takes 20 ms. */
export function number(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}
