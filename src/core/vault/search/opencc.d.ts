/** OpenCC's tables come without types. Each is a string of `from to` pairs, joined by `|`. */
declare module 'opencc-js/dict/*' {
  const table: string;
  export default table;
}
