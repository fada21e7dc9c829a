// Shapes, and drawing into a game's own memory.
#nullable enable
using System;
using Scree.Native;

namespace Scree
{
    public partial struct Shape
    {
        public static implicit operator Shape(Rect rect) => new() { Rect = rect };

        public static Shape Disc(int x, int y, int radius) =>
            new() { Kind = ShapeKind.Disc, At = new Point(x, y), Radius = radius };

        public static Shape Line(Point from, Point to, int radius = 0) =>
            new() { Kind = ShapeKind.Line, At = from, To = to, Radius = radius };

        /// <summary>The lists have an entry for each cell of the rectangle, row by row.</summary>
        public static Shape Stencil(
            Rect rect, ReadOnlyMemory<MaterialId> materials, ReadOnlyMemory<Color> art = default) =>
            new() { Kind = ShapeKind.Stencil, Rect = rect, Materials = materials, Art = art };
    }

    /// <summary>A body's pixels, unturned. Point p lies at position + rotate(p - Centre, angle).</summary>
    public ref struct BodyPicture
    {
        public int Width { get; internal set; }
        public int Height { get; internal set; }
        public Vec2 Centre { get; internal set; }
        /// <summary>The point of the picture that lies at the body's origin.</summary>
        public Vec2 Origin { get; internal set; }
        public ReadOnlySpan<Color> Pixels { get; internal set; }
        public ReadOnlySpan<byte> Glow { get; internal set; }
    }

    public sealed unsafe partial class World
    {
        private Color[]? _bodyPixels;
        private byte[]? _bodyGlow;

        /// <summary>Draws one pixel to a cell. A stride of 0 means the rectangle's width.</summary>
        public void Render(
            Rect rect, Span<Color> pixels, int stride = 0, Span<byte> glow = default,
            Span<byte> opacity = default, bool skipBodies = false, bool skipParticles = false)
        {
            int capacity = pixels.Length;
            if (!glow.IsEmpty) capacity = Math.Min(capacity, glow.Length);
            if (!opacity.IsEmpty) capacity = Math.Min(capacity, opacity.Length);
            fixed (Color* colors = pixels)
            fixed (byte* light = glow, shade = opacity)
            {
                var canvas = new scree_canvas
                {
                    size = (uint)sizeof(scree_canvas),
                    pixels = colors,
                    glow = light,
                    opacity = shade,
                    capacity = (nuint)capacity,
                    stride = checked((nuint)stride),
                    skip_bodies = (byte)(skipBodies ? 1 : 0),
                    skip_particles = (byte)(skipParticles ? 1 : 0),
                };
                Interop.Check(C.scree_render(handle, rect, &canvas));
            }
            GC.KeepAlive(this);
        }

        /// <summary>The next such call on this world overwrites the picture.</summary>
        public BodyPicture RenderBody(BodyId body)
        {
            var raw = new scree_body_picture { size = (uint)sizeof(scree_body_picture) };
            Interop.Check(C.scree_render_body(handle, body, &raw));
            int count = raw.width * raw.height;
            Span<Color> pixels = Interop.Reuse(ref _bodyPixels, (nuint)count);
            Span<byte> glow = Interop.Reuse(ref _bodyGlow, (nuint)count);
            new ReadOnlySpan<Color>(raw.pixels, count).CopyTo(pixels);
            new ReadOnlySpan<byte>(raw.glow, count).CopyTo(glow);
            GC.KeepAlive(this);
            return new BodyPicture
            {
                Width = raw.width,
                Height = raw.height,
                Centre = raw.centre,
                Origin = raw.origin,
                Pixels = pixels,
                Glow = glow,
            };
        }
    }
}
