// The frame of frame.c, through C#.
using System.Diagnostics;
using Scree;

var view = new Rect(0, 0, int.Parse(args[0]), int.Parse(args[1]));
var pixels = new Color[view.Width * view.Height];
double least = double.MaxValue;
for (int run = 0; run < 5; ++run)
{
    using World world = World.Create(new() { Bounds = view }, null, new() { Threads = 1 });
    world.Place(new Rect(0, 20, view.Width / 2, view.Height / 3), new() { Material = world.FindMaterial("sand") });
    for (int index = 0; index < 20; ++index)
        world.AddBody(new Rect(15 * index, 0, 10, 10), new() { Material = world.FindMaterial("wood") });
    var clock = Stopwatch.StartNew();
    for (int frame = 0; frame < 200; ++frame)
    {
        world.Step();
        world.Render(view, pixels);
        world.ListEvents();
    }
    least = Math.Min(least, clock.Elapsed.TotalMilliseconds / 200);
}
Console.WriteLine($"{least:F3}");
