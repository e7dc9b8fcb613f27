/** Names that promises, test runners and inspectors try on any object. */
const PROBES = new Set([
  ...['then', 'toJSON', 'inspect', 'href', 'length', 'size'],
  ...['asymmetricMatch', 'nodeType', 'tagName', 'hasAttribute'],
]);

export function notModelled(what: string): never {
  throw new Error(`The stand-in for Obsidian does not model ${what}.`);
}

/** Wraps an object so that reading a member it lacks throws, instead of giving `undefined`. */
export function refusingUnknown<T extends object>(target: T, name?: string): T {
  return new Proxy(target, {
    get(known, key, owner: object): unknown {
      const isMissing = typeof key === 'string' && !(key in known) && /^[a-z]/i.test(key) && !PROBES.has(key);
      return isMissing
        ? notModelled(`${name ?? owner.constructor.name}.${key}`)
        : Reflect.get(known, key, owner);
    },
  });
}

/** The base of every modelled class. The guard ends the prototype chain, so plugins' subclasses have it too. */
export class Strict {}
Object.setPrototypeOf(Strict.prototype, refusingUnknown({}));

/** Some members of a real class, with their real types, except that a method which returns `this` gives the model. */
export type Modelled<Real> = {
  [Name in keyof Real]?: Real[Name] extends (...args: infer Args) => infer Result
    ? [Result] extends [Real]
      ? (...args: Args) => unknown
      : Real[Name]
    : Real[Name];
};

/** Passes a model off as the real type: the compiler checks the members it has, and the rest throw. */
export function asReal<Real>(model: NoInfer<Modelled<Real>>): Real {
  return model as Real;
}
