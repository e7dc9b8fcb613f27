import { number as withCommas } from '../number';

/** Vietnamese groups digits with dots. */
export const number = (count: number) => withCommas(count).replaceAll(',', '.');
