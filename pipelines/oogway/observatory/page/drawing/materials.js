// How stars, haze, tendrils and links are painted. All light adds up, as it does in a sky.

import { AdditiveBlending, DoubleSide, ShaderMaterial } from "three";

const glowing = (uniforms, vertexShader, fragmentShader) =>
  new ShaderMaterial({
    uniforms,
    vertexShader,
    fragmentShader,
    blending: AdditiveBlending,
    side: DoubleSide,
    forceSinglePass: true,
    transparent: true,
    depthTest: false,
  });

const OF_A_STAR = `
  attribute vec3 colour;
  attribute float light, isMemory, flare;
  uniform float pixelRatio, zoom, focus, crowding, flaring;
  uniform vec2 screen;
  varying vec3 tint;`;
const NOT_SHOWN = "if (light < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);";

export const stars = (uniforms) =>
  glowing(
    uniforms,
    `${OF_A_STAR}
    varying float spikes, radius, core;
    void main() {
      vec4 seen = modelViewMatrix * vec4(position, 1.0);
      gl_Position = projectionMatrix * seen;
      float nearness = clamp(focus / max(-seen.z, 0.01), 0.4, 2.5);
      float burst = flare * flaring;
      float scale = clamp(pow(zoom, 0.4) * mix(crowding, 1.0, isMemory * 0.5), 0.3, 2.2) * pow(nearness, 0.8);
      core = max((0.45 + 1.15 * light + 0.35 * isMemory + 1.6 * burst) * scale, 0.55);
      radius = core * mix(mix(2.6, 5.0, smoothstep(0.7, 1.2, core)), 9.0, max(isMemory, burst));
      spikes = max(isMemory, burst);
      tint = colour * (0.1 + 1.0 * pow(max(light, 0.0), 0.7) + burst) * min(nearness, 1.15) * min(scale * 1.15, 1.0);
      gl_PointSize = 2.0 * radius * pixelRatio;
      ${NOT_SHOWN}
    }`,
    `varying vec3 tint;
    varying float spikes, radius, core;
    void main() {
      vec2 at = abs(gl_PointCoord * 2.0 - 1.0);
      float rim = 1.0 - smoothstep(0.3, 1.0, length(at));
      float away = length(at) * radius / core;
      float heart = exp(-away * away);
      float halo = 0.3 / (1.0 + away * away) * rim;
      float across = min(at.x, at.y) * radius;
      float rays = spikes * 0.8 * exp(-across * across * 2.4) * pow(1.0 - max(at.x, at.y), 2.0);
      float white = 0.4 * heart * heart * max(tint.r, max(tint.g, tint.b));
      gl_FragColor = vec4(tint * (heart + halo + rays) + white, 1.0);
    }`,
  );

/** Each star's light, spread wide. It is painted small, and then stretched behind the stars. */
export const haze = (uniforms) =>
  glowing(
    uniforms,
    `${OF_A_STAR}
    uniform float reach, weight, hazeHeight;
    void main() {
      vec4 seen = modelViewMatrix * vec4(position, 1.0);
      gl_Position = projectionMatrix * seen;
      float size = reach * projectionMatrix[1][1] * hazeHeight / max(-seen.z, 0.01);
      gl_PointSize = min(size, 0.3 * hazeHeight);
      tint = colour * colour * sqrt(max(light, 0.0)) * min(3.0 * light, 0.8) * weight * min(1.0, pow(0.16 * hazeHeight / size, 1.3));
      ${NOT_SHOWN}
    }`,
    `varying vec3 tint;
    void main() {
      float away = length(gl_PointCoord * 2.0 - 1.0);
      float glow = 1.7 * exp(-away * away * 55.0) + 0.36 * exp(-away * 2.5);
      gl_FragColor = vec4(tint * glow * (1.0 - smoothstep(0.35, 1.0, away)), 1.0);
    }`,
  );

export const night = (texture) =>
  new ShaderMaterial({
    uniforms: { haze: { value: texture } },
    depthTest: false,
    vertexShader: `varying vec2 at;
      void main() { at = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }`,
    fragmentShader: `uniform sampler2D haze;
      varying vec2 at;
      void main() {
        vec3 dark = mix(vec3(0.024, 0.032, 0.078), vec3(0.006, 0.008, 0.024), length(at - 0.5) * 1.5);
        vec3 light = texture2D(haze, at).rgb;
        // Many colours would add up to grey, so some of what they share is taken out.
        light -= 0.45 * min(light.r, min(light.g, light.b)) * vec3(1.0, 1.0, 0.3);
        // Dimmed as a whole, so that a dense region keeps its hue.
        float peak = max(light.r, max(light.g, light.b));
        vec3 glow = 0.75 * light * pow(peak + 1e-4, 0.25) / (1.0 + 1.3 * peak);
        float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
        gl_FragColor = vec4(dark + glow + grain / 255.0, 1.0);
      }`,
  });

export const tendrils = (uniforms) =>
  glowing(
    uniforms,
    `attribute float light;
    uniform float tendrilOpacity;
    varying float opacity;
    void main() {
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      opacity = tendrilOpacity * (0.35 + light);
    }`,
    "varying float opacity; void main() { gl_FragColor = vec4(0.25, 0.8, 0.75, opacity); }",
  );

// How far a link bows out, as a share of its length. Two that run opposite ways stay apart.
export const BOW = 0.13;

/** A ribbon in screen space. `position` is how far along it a vertex is, and on which side. */
export const links = (uniforms) =>
  glowing(
    uniforms,
    `attribute vec3 from, to, colour;
    attribute vec4 style;
    uniform vec2 screen;
    varying vec3 tint;
    varying vec4 look;
    varying float along, left, across;
    vec2 onScreen(vec4 seen, vec4 other) {
      // An end behind the eye is moved along the link to just before it.
      if (seen.z > -0.1) seen = mix(seen, other, (seen.z + 0.1) / (seen.z - other.z));
      vec4 clip = projectionMatrix * seen;
      return clip.xy / clip.w * screen / 2.0;
    }
    void main() {
      vec4 one = modelViewMatrix * vec4(from, 1.0), other = modelViewMatrix * vec4(to, 1.0);
      vec2 a = onScreen(one, other), run = onScreen(other, one) - a;
      vec2 bow = vec2(-run.y, run.x) * ${4 * BOW} * style.w;
      float t = position.x;
      vec2 heading = normalize(run + bow * (1.0 - 2.0 * t) + 1e-5);
      across = position.y * 5.0;
      vec2 at = a + run * t + bow * t * (1.0 - t) + vec2(-heading.y, heading.x) * across;
      along = length(run) * t;
      left = length(run) - along;
      tint = colour;
      look = style;
      gl_Position = vec4(at / screen * 2.0, min(one.z, other.z) > -0.1 ? 2.0 : 0.0, 1.0);
    }`,
    `varying vec3 tint;
    varying vec4 look;
    varying float along, left, across;
    void main() {
      float width = look.x, opacity = look.y, isDashed = look.z, isDirected = look.w;
      float line = clamp(width / 2.0 + 0.5 - abs(across), 0.0, 1.0) * 0.75 + 0.1 * (width - 0.8) * exp(-across * across / 7.0);
      line *= 1.0 - isDashed * step(5.0, mod(along, 10.0));
      float head = clamp((left - 6.0) * 0.36 - abs(across) + 0.5, 0.0, 1.0) * step(left, 11.0 + 3.0 * width);
      head *= isDirected * step(24.0, along + left);
      gl_FragColor = vec4(tint, opacity * max(line, head) * smoothstep(3.0, 6.0, min(along, left)));
    }`,
  );

/** Rings for activity, and diamonds for named things. */
export const marks = (uniforms) =>
  glowing(
    uniforms,
    `attribute vec3 colour;
    attribute vec4 style;
    uniform float pixelRatio, pulsing;
    varying vec3 tint;
    varying float radius, isDiamond;
    void main() {
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      radius = style.x + 22.0 * style.w * pulsing * pulsing;
      isDiamond = style.z;
      tint = colour * style.y;
      gl_PointSize = 2.0 * (radius + 3.0) * pixelRatio;
    }`,
    `varying vec3 tint;
    varying float radius, isDiamond;
    void main() {
      vec2 at = abs(gl_PointCoord * 2.0 - 1.0) * (radius + 3.0);
      float off = mix(length(at), at.x + at.y, isDiamond) - radius;
      gl_FragColor = vec4(tint * (exp(-off * off * 1.6) + 0.1 * step(off, 0.0)), 1.0);
    }`,
  );
