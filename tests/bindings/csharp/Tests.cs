// usage: dotnet Tests.dll PROJECT_FOLDER
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Scree;

int failures = 0;
var screen = new Rect(0, 0, 200, 100);

Test("every function of the headers is declared, and every call of the engine is used", () =>
{
    string library = string.Concat(
        Directory.GetFiles(Path.Join(args[0], "bindings/csharp/Scree"), "*.cs").Select(File.ReadAllText));
    var calls = Regex.Matches(
        Read("include/scree/scree.h") + Read("include/scree/scree_occlusion.h"),
        @"SCREE_API ([\w *]+) (scree_\w+)");
    Check(calls.Count > 100);
    foreach (Match call in calls)
    {
        string name = call.Groups[2].Value;
        Marshal.Prelink(typeof(Scree.Native.C).GetMethod(name) ?? throw new MissingMethodException(name));
        bool isWrapped = call.Groups[1].Value == "scree_status" && !name.StartsWith("scree_occ_");
        Check(!isWrapped || library.Contains($"C.{name}("), name);
    }
});

Test("the showcase has its pinned hash", () =>
{
    using World world = World.LoadBuiltin("showcase");
    Check(Read("tests/hashes/pinned.txt").Contains($"{Run(world, 300).Hash():x16} showcase\n"));
});

Test("a character lands, digs and is listed", () =>
{
    using World world = Room();
    MaterialId stone = world.FindMaterial("stone");
    world.Place(new Rect(0, 60, 200, 40), new() { Material = stone });
    CharacterId hero = world.AddCharacter(new() { Position = new Vec2(50, 30), UserData = ulong.MaxValue });
    Check(Run(world, 60).GetCharacter(hero) is { OnGround: true, Position.Y: 60 });
    Check(world.ListCharacters()[0].UserData == ulong.MaxValue);
    Check(world.Dig(new Rect(40, 60, 20, 10)) is [{ Cells: 200 }]);
    Check(world.GetMaterial(stone) is { Name: "stone", State: State.Solid });
    Check(Run(world, 60).GetCharacter(hero).Position.Y == 70);
    Check(world.CastRay(new(100, 0), new(100, 99)) is { Hit: true, Cell.Y: 60 });
});

Test("a field sets its flag, and a list its count", () =>
{
    using World world = Room();
    MaterialId iron = world.FindMaterial("iron");
    Check(world.PlaceCounted(new Rect(0, 0, 4, 4), new() { Material = iron, Temperature = 0 }) == 16);
    var overAir = new PlaceDef { Material = iron, Over = new[] { MaterialId.Empty } };
    Check(world.PlaceCounted(new Rect(0, 0, 8, 4), overAir) == 16);
    Span<float> heat = stackalloc float[8];
    world.ReadTemperatures(new(0, 0, 8, 1), heat);
    Check(heat is [0, .., 20]);
    Shape stencil = world.ReadStencil(new(0, 0, 8, 4));
    Check(world.PlaceCounted(stencil, default) == 0);
    stencil.Rect.X = 100;
    Check(world.PlaceCounted(stencil, default) == 32);
});

Test("it draws into the game's memory", () =>
{
    using World world = Room();
    var art = new[] { new Color(1, 2, 3, 255) };
    world.Place(Shape.Stencil(new(0, 0, 1, 1), new[] { world.FindMaterial("stone") }, art), default);
    var pixels = new Color[2];
    world.Render(new(0, 0, 2, 1), pixels);
    Check(pixels is [{ B: 3 }, { A: 0 }]);
    Throws<ScreeException>("", () => world.Render(new(0, 0, 3, 1), pixels));
    BodyId crate = world.AddBody(new Rect(9, 9, 6, 5), new() { Material = world.FindMaterial("wood") });
    Check(world.RenderBody(crate) is { Width: 6, Pixels.Length: 30 });
});

Test("a steady frame makes no garbage", () =>
{
    using World world = Room();
    MaterialId iron = world.FindMaterial("iron");
    for (int i = 0; i < 40; ++i)
        world.AddBody(new Rect(5 * i, 10, 4, 6), new() { Material = iron, Name = $"bör{i}" });
    CharacterId hero = world.AddCharacter(new() { Position = new Vec2(50, 100) });
    var pixels = new Color[200 * 100];
    using Snapshot start = world.Snapshot();
    int impacts = 0;
    long Play()
    {
        world.Restore(start);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int tick = 0; tick < 90; ++tick)
        {
            world.Steer(hero, new(10, 0), 0);
            world.Dig(Shape.Disc(5, 5, 2));
            world.Step();
            foreach (Event each in world.ListEvents()) impacts += each.Kind == EventKind.Impact ? 1 : 0;
            foreach (Rect dirty in world.TakeDirtyRects(screen))
                world.Render(dirty, pixels.AsSpan(dirty.Y * 200 + dirty.X), stride: 200);
            Check(world.ListBodies()[39].Name == "bör39");
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
    Play();
    Check(Play() == 0);
    Check(impacts >= 2 * 39);
});

Test("saves and snapshots go on alike", () =>
{
    using World world = Run(World.LoadBuiltin("boats"), 20);
    using World copy = World.DecodeSave(world.EncodeSave());
    using Snapshot moment = world.Snapshot();
    Run(world, 10).Restore(moment);
    Check(Run(world, 20).Hash() == Run(copy, 20).Hash());
});

Test("a stream is committed, closed and opened again", () =>
{
    var def = new StreamDef { File = "csharp.screedb", Generator = Library.CaveGenerator() };
    World world;
    using (WorldStream stream = WorldStream.Open(def))
    {
        stream.SetAreas([screen]);
        world = Run(stream.World, 1);
        Check(stream.ListEvents()[0].Kind == StreamEventKind.Thawed && world.Count().Length > 0);
        stream.SetGameData([1, 0, 2]);
        stream.Commit(true);
    }
    Throws<ObjectDisposedException>("", world.Step);
    using WorldStream again = WorldStream.Open(def);
    Check(again.GetGameData() is [1, 0, 2]);
});

Test("a mistake is an exception that names its cause, and changes nothing", () =>
{
    World world = Room();
    ulong before = world.Hash();
    Throws<ScreeException>("snad", () => world.FindMaterial("snad"));
    Throws<ScreeException>("missing.toml", () => World.Load("missing.toml"));
    Throws<ScreeException>("", () => world.RemoveBody((BodyId)7));
    Shape uneven = Shape.Stencil(new(0, 0, 2, 1), new MaterialId[2], new Color[1]);
    Throws<ArgumentException>("length", () => world.Place(uneven, default));
    Check(world.Hash() == before);
    world.Dispose();
    Throws<ObjectDisposedException>("", world.Step);
});

return failures == 0 ? 0 : 1;

World Room() => World.Create(new() { Bounds = screen });

string Read(string name) => File.ReadAllText(Path.Join(args[0], name));

void Test(string name, Action body)
{
    try
    {
        body();
        Console.WriteLine($"ok C#: {name}");
    }
    catch (Exception error)
    {
        Console.WriteLine($"FAILED C#: {name}: {error}");
        ++failures;
    }
}

static World Run(World world, int ticks)
{
    for (; ticks > 0; --ticks) world.Step();
    return world;
}

static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
{
    if (!holds) throw new InvalidOperationException(what);
}

static void Throws<T>(string part, Action call) where T : Exception
{
    try
    {
        call();
    }
    catch (T error) when (error.Message.Contains(part))
    {
        return;
    }
    throw new InvalidOperationException($"no {typeof(T).Name} says '{part}'");
}
