import { make } from "./dom.js";

/** @import { Player, Trainer, Values } from "#wasm" */

/** @type {(name: string, ...content: BlobPart[]) => void} */
export function download(name, ...content) {
  const href = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Excel reads UTF-8 only after a byte-order mark. @type {(stem: string, table: string) => void} */
export const downloadCsv = (stem, table) => download(`${stem}.csv`, `\ufeff${table}`);

/** A file's name says whose it is, as in `servo-arm-120x90mm-seed1`. @param {Partial<Values>} settings */
export function fileStem({ task, links, seed }) {
  const arm = Array.isArray(links) ? `-${links.join("x")}mm` : "";
  return `${task}${arm}${seed === undefined ? "" : `-seed${seed}`}`;
}

/**
 * Downloads some weights, and frees them.
 * @param {Player} player
 * @param {string} extension
 * @param {(player: Player) => BlobPart} write
 */
export function downloadPolicy(player, extension = "json", write = (player) => player.policy_json()) {
  try {
    const { task, parameters, seed, steps } = player.facts();
    const stem = fileStem({ ...parameters, task, seed });
    download(`${stem}${steps === undefined ? "" : `-step${steps}`}.${extension}`, write(player));
  } finally {
    player.free();
  }
}

/** @param {Trainer} trainer */
export function downloadCheckpoint(trainer) {
  const name = `${fileStem(trainer.settings().start)}-step${trainer.statistics().steps}.checkpoint.json`;
  download(name, ...trainer.checkpoint_pieces());
}
