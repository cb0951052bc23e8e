/**
 * Files are given away with a message, since they are too large to copy.
 * @param {unknown} value a call's argument or result
 */
export const transferOf = value =>
  ({transfer: value instanceof Map ? [...new Set([...value.values()].map(data => data.buffer))] : []});
