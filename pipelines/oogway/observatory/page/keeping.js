// Two ways of not doing work again.

/** Wraps a function so that it runs only when one of its arguments is a different one. */
export function remembered(compute) {
  let last, result;
  return (...given) => {
    if (!last || given.some((value, i) => !Object.is(value, last[i]))) {
      result = compute(...given);
      last = given;
    }
    return result;
  };
}

/** Something from the service. It has one request under way at most, and then takes the latest. */
export class Loader {
  value = null;
  error = null;
  #wanted = null;
  #held = null;
  #fetch = null;
  #isBusy = false;

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Gives what it has, which is the earlier value until the new one comes. No key, no value. */
  want(key, fetch) {
    if (!key) return this.forget();
    [this.#wanted, this.#fetch] = [JSON.stringify(key), fetch];
    this.#load();
    return this.value;
  }

  get isFresh() {
    return this.#held === this.#wanted;
  }

  forget() {
    this.#wanted = this.#held = this.value = this.error = null;
    return null;
  }

  /** After a failure that may pass. */
  retry() {
    if (this.error && ![404, 422].includes(this.error.status)) this.#held = null;
  }

  async #load() {
    if (this.#isBusy || this.isFresh) return;
    const key = this.#wanted;
    this.#isBusy = true;
    const [value, error] = await this.#fetch().then(
      (got) => [got, null],
      (fault) => [null, fault],
    );
    this.#isBusy = false;
    if (key === this.#wanted) [this.#held, this.value, this.error] = [key, value, error];
    this.onChange();
  }
}
