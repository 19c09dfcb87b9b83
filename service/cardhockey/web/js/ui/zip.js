/** Putting files in a zip, uncompressed, because the server takes a folder only in that form. */

const NAMES_ARE_UTF8 = 0x800;
const FIRST_DAY_OF_1980 = 0x21;

const CRC_OF_BYTE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @param {Uint8Array} bytes */
const crc32 = (bytes) =>
  ~bytes.reduce((crc, byte) => (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ byte) & 0xff], -1);

/** Little-endian, in two bytes. @param {number} value */
const short = (value) => [value & 0xff, (value >>> 8) & 0xff];
/** @param {number} value */
const long = (value) => [...short(value), ...short(value >>> 16)];
/** @param {...number[]} fields */
const record = (...fields) => Uint8Array.from(fields.flat());

/** The same files always give the same bytes. @param {Map<string, Blob>} files By path. */
export async function zip(files) {
  const [contents, directory] = /** @type {Uint8Array<ArrayBuffer>[][]} */ ([[], []]);
  let offset = 0;
  for (const [path, file] of [...files].sort(([one], [other]) => (one < other ? -1 : 1))) {
    const [name, bytes] = [
      new TextEncoder().encode(path),
      new Uint8Array(await file.arrayBuffer()),
    ];
    const description = [
      ...[20, NAMES_ARE_UTF8, 0, 0, FIRST_DAY_OF_1980].flatMap(short),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = record(long(0x04034b50), description);
    const noAttributes = Array(10).fill(0);
    contents.push(header, name, bytes);
    directory.push(record(long(0x02014b50), short(20), description, noAttributes, long(offset)));
    directory.push(name);
    offset += header.length + name.length + bytes.length;
  }
  const size = directory.reduce((sum, part) => sum + part.length, 0);
  const counts = [0, 0, files.size, files.size].flatMap(short);
  const end = record(long(0x06054b50), counts, long(size), long(offset), short(0));
  return new Blob([...contents, ...directory, end]);
}
