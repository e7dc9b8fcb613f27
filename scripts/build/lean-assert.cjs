// The lock library's signal-exit makes one assertion, and Node's own module takes milliseconds to load.
exports.equal = (actual, expected, message) => {
  if (actual !== expected) throw new TypeError(message);
};
