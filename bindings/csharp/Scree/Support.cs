// What the generated code rests on: errors, handles, and memory that makes no garbage.
#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using Scree.Native;

namespace Scree
{
    /// <summary>A call has failed, and has changed nothing unless it says so.</summary>
    public sealed class ScreeException : Exception
    {
        internal ScreeException(Status status, string? message) : base(message) => Status = status;

        public Status Status { get; }
    }

    /// <summary>One thread at a time may use a handle.</summary>
    public abstract class Handle : SafeHandle
    {
        private protected Handle(IntPtr made, bool owned = true) : base(IntPtr.Zero, owned) =>
            SetHandle(made);

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    public sealed partial class World
    {
        private readonly WorldStream? _stream;

        /// <summary>A stream's world, which the stream destroys.</summary>
        internal World(IntPtr made, WorldStream stream) : base(made, false) => _stream = stream;

        /// <summary>The stream that it is the running part of, or null.</summary>
        public WorldStream? Stream => _stream;
    }

    public sealed unsafe partial class WorldStream
    {
        private World? _world;

        /// <summary>The running part of the world. Step it with World.Step().</summary>
        public World World
        {
            get
            {
                IntPtr made;
                Interop.Check(C.scree_stream_world(handle, &made));
                return _world ??= new World(made, this);
            }
        }
    }

    internal static unsafe class Interop
    {
        /// <summary>Recent texts, by their hash, so that listing named bodies makes no garbage.</summary>
        private static readonly Tuple<byte[], string>?[] Recent = new Tuple<byte[], string>?[1 << 12];

        public static void Check(Status status)
        {
            if (status == Status.Ok) return;
            string? message = Marshal.PtrToStringUTF8((IntPtr)C.scree_last_error());
            if (status == Status.StaleHandle) throw new ObjectDisposedException(null, message);
            throw new ScreeException(status, message);
        }

        public static bool IsShort(Status status)
        {
            if (status != Status.ShortBuffer) Check(status);
            return status == Status.ShortBuffer;
        }

        public static Span<T> Reuse<T>(ref T[]? kept, nuint count)
        {
            int length = checked((int)count);
            if (kept == null || kept.Length < length) kept = new T[length + length / 2 + 16];
            return kept.AsSpan(0, length);
        }

        public static string? Text(byte* text)
        {
            if (text == null) return null;
            int length = 0, hash = 0;
            for (; text[length] != 0; ++length) hash = unchecked(hash * 31 + text[length]);
            var bytes = new ReadOnlySpan<byte>(text, length);
            ref Tuple<byte[], string>? slot = ref Recent[hash & (Recent.Length - 1)];
            Tuple<byte[], string>? known = slot;
            if (known == null || !bytes.SequenceEqual(known.Item1))
                slot = known = Tuple.Create(bytes.ToArray(), Encoding.UTF8.GetString(bytes));
            return known.Item2;
        }

        public static T[]? Copy<T>(T* items, nuint count) where T : unmanaged =>
            items == null ? null : new ReadOnlySpan<T>(items, (int)count).ToArray();

        public static string[] Texts(byte** items, nuint count)
        {
            var texts = new string[count];
            for (int i = 0; i < texts.Length; ++i) texts[i] = Text(items[i]) ?? "";
            return texts;
        }
    }

    /// <summary>Native memory for the arguments of one call.</summary>
    internal unsafe struct Scratch
    {
        /// <summary>Each block begins with the address of the one before it.</summary>
        private const int Header = 16;
        private IntPtr _last;

        public static nuint SameLength(nuint known, int length, string name) =>
            known == 0 || known == (nuint)length
                ? (nuint)length
                : throw new ArgumentException("Its length differs from that of the other lists.", name);

        public T* Take<T>(nuint count) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal((IntPtr)checked(Header + (long)count * sizeof(T)));
            *(IntPtr*)block = _last;
            _last = block;
            return (T*)(block + Header);
        }

        public T* Put<T>(T value) where T : unmanaged
        {
            T* copy = Take<T>(1);
            *copy = value;
            return copy;
        }

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            T* copy = Take<T>((nuint)items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        public byte* Text(string? text)
        {
            if (text == null) return null;
            if (text.Contains('\0')) throw new ArgumentException("It holds a zero.", nameof(text));
            int length = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Take<byte>((nuint)length + 1);
            bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length))] = 0;
            return bytes;
        }

        public byte** Texts(ReadOnlySpan<string> texts)
        {
            var items = (byte**)Take<IntPtr>((nuint)texts.Length);
            for (int i = 0; i < texts.Length; ++i) items[i] = Text(texts[i]);
            return items;
        }

        public void Free()
        {
            while (_last != IntPtr.Zero)
            {
                IntPtr block = _last;
                _last = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }
    }
}
