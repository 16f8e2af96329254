/** Makes `derive` run once for each object. Neither the object nor the shared result may be changed afterwards. */
export function oncePer<Key extends object, Result>(derive: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, derive(key));
    return results.get(key) as Result;
  };
}
