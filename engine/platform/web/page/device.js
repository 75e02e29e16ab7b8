// Carries out the batches of device.py on WebGL 2.
const QUADS = 4096;

/** Null if the browser cannot draw the games. */
export function openGpu(canvas) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  const objects = new Map();
  let bits, vertices, indices, data;
  let corners = new Float32Array(), shown = null;

  function prepare() {
    const whole = gl.getExtension("EXT_color_buffer_float");
    // Many phones can neither filter nor draw on 32-bit floats.
    bits = whole && gl.getExtension("OES_texture_float_linear") ? 32 : 16;
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.enable(gl.SCISSOR_TEST);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE);
    [vertices, indices] = [gl.createBuffer(), gl.createBuffer()];
    const order = Uint16Array.from({ length: 6 * QUADS }, (_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 2, 1, 3][i % 6]);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, order, gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
    return whole || gl.getExtension("EXT_color_buffer_half_float");
  }
  if (!gl || !prepare()) return null;

  // Each object knows how to make itself, so that all can come back after a lost context.
  function keep(id, make) {
    objects.set(id, { make, ...make() });
  }
  const view = (Kind, start, bytes) => new Kind(data.buffer, data.byteOffset + start, bytes / Kind.BYTES_PER_ELEMENT);

  const UNIFORMS = new Map([
    ...["FLOAT", "INT", "BOOL", "UNSIGNED_INT"].flatMap((type) =>
      [1, 2, 3, 4].map((count) => {
        const [code, Kind, end] = type == "FLOAT" ? ["f", Float32Array, "fv"]
          : type == "UNSIGNED_INT" ? ["I", Uint32Array, "uiv"] : ["i", Int32Array, "iv"];
        return [gl[count > 1 ? `${type}_VEC${count}` : type], { count, code, Kind, call: `uniform${count}${end}` }];
      }),
    ),
    [gl.SAMPLER_2D, {}],
  ]);

  function link(sources, attributes, values) {
    const native = gl.createProgram(), array = gl.createVertexArray();
    const free = () => (gl.deleteProgram(native), gl.deleteVertexArray(array));
    const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, i) => {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, sources[i]);
      gl.compileShader(shader);
      gl.attachShader(native, shader);
      const log = gl.getShaderInfoLog(shader);
      gl.deleteShader(shader);
      return log;
    });
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    attributes.forEach((name, i) => {
      gl.bindAttribLocation(native, i, name);
      gl.enableVertexAttribArray(i);
      gl.vertexAttribPointer(i, 4, gl.FLOAT, false, 16 * attributes.length, 16 * i);
    });
    gl.linkProgram(native);
    if (!gl.getProgramParameter(native, gl.LINK_STATUS)) {
      return { free, error: logs.join("") + gl.getProgramInfoLog(native) };
    }
    const uniforms = new Map();
    for (let i = 0; i < gl.getProgramParameter(native, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type } = gl.getActiveUniform(native, i);
      if (UNIFORMS.has(type)) uniforms.set(name, { place: gl.getUniformLocation(native, name), ...UNIFORMS.get(type) });
    }
    return { native, array, uniforms, values, free, width: 4 * attributes.length };
  }

  const commands = {
    texture: (id, size, channels, float, smooth) => keep(id, () => {
      const native = gl.createTexture(), letters = "RGBA".slice(0, channels);
      const format = channels == 1 ? gl.RED : gl[letters], type = float ? gl.FLOAT : gl.UNSIGNED_BYTE;
      gl.bindTexture(gl.TEXTURE_2D, native);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl[letters + (float ? `${bits}F` : 8)], ...size, 0, format, type, null);
      for (const side of "ST") gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_WRAP_${side}`], gl.CLAMP_TO_EDGE);
      for (const way of ["MIN", "MAG"]) gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${way}_FILTER`], smooth ? gl.LINEAR : gl.NEAREST);
      return { native, size, format, type, free: () => gl.deleteTexture(native) };
    }),
    write(id, start, bytes, viewport) {
      const { native, size, format, type } = objects.get(id);
      const pixels = view(type == gl.FLOAT ? Float32Array : Uint8Array, start, bytes);
      gl.bindTexture(gl.TEXTURE_2D, native);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, ...(viewport ?? [0, 0, ...size]), format, type, pixels);
    },
    async picture(id, start, bytes) {
      const image = await createImageBitmap(new Blob([view(Uint8Array, start, bytes)]), { imageOrientation: "flipY" });
      if (!objects.has(id)) return;
      gl.bindTexture(gl.TEXTURE_2D, objects.get(id).native);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
      shown = null;
    },
    target: (id, textures) => keep(id, () => {
      const native = gl.createFramebuffer(), before = gl.getParameter(gl.FRAMEBUFFER_BINDING);
      gl.bindFramebuffer(gl.FRAMEBUFFER, native);
      gl.drawBuffers(textures.map((texture, i) => {
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + i, gl.TEXTURE_2D, objects.get(texture).native, 0);
        return gl.COLOR_ATTACHMENT0 + i;
      }));
      gl.bindFramebuffer(gl.FRAMEBUFFER, before);
      return { native, free: () => gl.deleteFramebuffer(native) };
    }),
    release(id) {
      objects.get(id)?.free();
      objects.delete(id);
    },
    use(id, viewport, clip) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, objects.get(id)?.native ?? null);
      gl.viewport(...viewport);
      gl.scissor(...clip);
    },
    clear(colour) {
      gl.clearColor(...colour);
      gl.clear(gl.COLOR_BUFFER_BIT);
    },
    set(id, changes) {
      const { uniforms, values } = objects.get(id);
      for (const [name, value] of Object.entries(changes)) {
        const { Kind, count } = uniforms?.get(name) ?? {};
        values.set(name, Kind ? view(Kind, value, 4 * count).slice() : value);
      }
    },
    draw(id, blend, start, bytes) {
      const { native, array, uniforms, values, width } = objects.get(id);
      if (!native) return;
      gl.useProgram(native);
      gl.bindVertexArray(array);
      let unit = 0;
      for (const [name, value] of values) {
        const { place, call } = uniforms.get(name);
        if (call) gl[call](place, value);
        else {
          gl.activeTexture(gl.TEXTURE0 + unit);
          gl.bindTexture(gl.TEXTURE_2D, objects.get(value)?.native ?? null);
          gl.uniform1i(place, unit++);
        }
      }
      blend ? gl.enable(gl.BLEND) : gl.disable(gl.BLEND);
      if (start === undefined) return gl.drawArrays(gl.TRIANGLES, 0, 3);
      // Each record goes to four vertices. Software renderers are far slower with instancing.
      const records = view(Float32Array, start, bytes), total = records.length / width;
      if (corners.length < 4 * QUADS * width) corners = new Float32Array(4 * QUADS * width);
      for (let first = 0; first < total; first += QUADS) {
        const count = Math.min(total - first, QUADS);
        for (let vertex = 0; vertex < 4 * count; vertex++) {
          const from = (first + (vertex >> 2)) * width;
          for (let i = 0; i < width; i++) corners[vertex * width + i] = records[from + i];
        }
        gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW, 0, 4 * count * width);
        gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_SHORT, 0);
      }
    },
  };

  return {
    lost: () => gl.isContextLost(),
    /** In JSON, what is wrong with the shaders, or else the format of each uniform. */
    compile(id, vertex, fragment, attributes) {
      const values = new Map();
      keep(id, () => link([vertex, fragment], attributes.split(" ").filter(Boolean), values));
      const { error, uniforms = [] } = objects.get(id);
      if (error && !gl.isContextLost()) {
        commands.release(id);
        return JSON.stringify(error);
      }
      const formats = [...uniforms].map(([name, { count, code }]) => [name, code ? count + code : ""]);
      return JSON.stringify(Object.fromEntries(formats));
    },
    run(batch, held) {
      const buffer = held.getBuffer("u8");
      data = buffer.data;
      try {
        // A still picture is not drawn again, which spares the battery.
        if (batch == shown?.batch && data.every((byte, i) => byte == shown.data[i])) return;
        shown = { batch, data: data.slice() };
        for (const [name, ...details] of JSON.parse(batch)) commands[name](...details);
      } finally {
        buffer.release();
      }
    },
    redraw: () => (shown = null),
    restore() {
      prepare();
      for (const [id, { make }] of objects) keep(id, make);
    },
  };
}
