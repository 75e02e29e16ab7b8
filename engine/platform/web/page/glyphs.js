// Measuring and drawing glyphs for the atlas.
const FONTS = [["Inter", "Inter-Regular.otf", 400], ["Inter", "Inter-SemiBold.otf", 600], ["DejaVu", "DejaVuSans.ttf", "400 600"]];

export async function openGlyphs(files) {
  for (const [family, file, weight] of FONTS) {
    document.fonts.add(await new FontFace(family, files.get(`/app/assets/fonts/${file}`), { weight }).load());
  }
  const sheet = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
  const pen = sheet.getContext("2d", { willReadFrequently: true });
  function choose(size, bold) {
    pen.font = `${bold ? 600 : 400} ${size}px Inter, DejaVu, sans-serif`;
    pen.textRendering = "geometricPrecision";
    pen.fillStyle = "white";
  }
  return {
    advance(text, bold) {
      choose(1000, bold);
      return pen.measureText(text).width / 1000;
    },
    /** Left, top, width and height as 32-bit integers, and then the rows of coverage. */
    rasterise(text, size, bold, shift) {
      choose(size, bold);
      const ink = pen.measureText(text);
      const left = Math.floor(shift - ink.actualBoundingBoxLeft) - 1, top = Math.floor(-ink.actualBoundingBoxAscent) - 1;
      const width = Math.ceil(shift + ink.actualBoundingBoxRight) + 1 - left;
      const height = Math.ceil(ink.actualBoundingBoxDescent) + 1 - top;
      if (width > sheet.width || height > sheet.height) {
        Object.assign(sheet, { width: Math.max(width, sheet.width), height: Math.max(height, sheet.height) });
        choose(size, bold);
      }
      pen.clearRect(0, 0, width, height);
      pen.fillText(text, shift - left, -top);
      const pixels = pen.getImageData(0, 0, width, height).data, result = new Uint8Array(16 + width * height);
      new Int32Array(result.buffer, 0, 4).set([left, top, width, height]);
      for (let i = 0; i < width * height; i++) result[16 + i] = pixels[4 * i + 3];
      return result;
    },
  };
}
